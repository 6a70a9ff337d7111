import pytest

from site_build.errors import BookError
from site_build.jobs import node


def test_an_install_that_npm_abandons_with_status_0_is_not_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTBOOK_CACHE", str(tmp_path))
    monkeypatch.setattr(node, "_run", lambda *_, **__: "v20.0.0")
    with pytest.raises(BookError, match="needs the network"):
        node.node_modules()
    assert not any(path.is_dir() for path in (tmp_path / "npm").iterdir())
