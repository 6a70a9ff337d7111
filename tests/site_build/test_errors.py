import ntpath
from pathlib import PureWindowsPath
from types import SimpleNamespace

from site_build import paths


def test_a_file_on_another_drive_is_named_in_full(monkeypatch):
    monkeypatch.setattr(paths, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(paths, "Path", PureWindowsPath)
    assert paths.named_from(r"C:\book", r"c:\book\docs\index.md") == "docs/index.md"
    assert paths.named_from(r"D:\work", r"C:\book\docs\index.md") == "C:/book/docs/index.md"
