"""Keeps the theme's compiled templates between builds. Compiling them is a sixth of a warm one."""

from base64 import b64decode, b64encode

from jinja2 import BytecodeCache, __version__
from jinja2.bccache import Bucket

from site_build.cache import digest, recall, remember


class ThemeCache(BytecodeCache):
    """Jinja itself checks each entry against the template's source and the Python version."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := recall("theme", _key(bucket)):
            bucket.bytecode_from_string(b64decode(stored))

    def dump_bytecode(self, bucket: Bucket) -> None:
        remember("theme", _key(bucket), b64encode(bucket.bytecode_to_string()).decode())


def _key(bucket: Bucket) -> str:
    settings = bucket.environment
    return digest(__version__, bucket.key, str(settings.autoescape), *sorted(settings.extensions))
