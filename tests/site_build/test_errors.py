import ntpath
from pathlib import PureWindowsPath
from types import SimpleNamespace

from site_build import errors


def test_a_file_on_another_drive_is_named_in_full(monkeypatch):
    monkeypatch.setattr(errors, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(errors, "Path", PureWindowsPath)
    assert errors.named_from(r"C:\book", r"c:\book\docs\index.md") == "docs/index.md"
    assert errors.named_from(r"D:\work", r"C:\book\docs\index.md") == "C:/book/docs/index.md"
