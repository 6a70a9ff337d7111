from hypothesis import given, settings
from hypothesis import strategies as st

from site_build.runtime.archive import SITE_PACKAGES, read_archive, write_archive
from site_build.runtime.library import CHUNK_BYTES, group_into_chunks

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
paths = st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(
    lambda parts: SITE_PACKAGES + "/".join(parts) + ".pyc"
)


@quick
@given(st.dictionaries(st.text("a/γ\n"), st.binary()))
def test_an_archive_gives_back_its_files_whatever_their_order(tmp_path_factory, files):
    folder = tmp_path_factory.mktemp("archive")
    download = write_archive(folder, "test", files)
    assert read_archive(folder / download["name"]) == files
    assert write_archive(folder, "test", dict(reversed(files.items()))) == download


@quick
@given(st.dictionaries(paths, st.integers(0, CHUNK_BYTES)))
def test_each_file_is_in_one_chunk_and_a_sub_package_is_never_split(sizes):
    chunks = group_into_chunks(sizes)
    assert sorted(path for chunk in chunks for path in chunk) == sorted(sizes)
    holders = [c for c in chunks if any(path.startswith(SITE_PACKAGES + "a/b/") for path in c)]
    assert len(holders) <= 1
