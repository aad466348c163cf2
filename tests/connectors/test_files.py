import pytest

from connectors import files
from connectors.errors import Rejected


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root").mkdir()
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "root/link.txt").symlink_to(tmp_path / "private.txt")
    (tmp_path / "root/up").symlink_to(tmp_path)
    return tmp_path / "root"


def test_what_is_written_can_be_listed_and_read(root):
    files.write(root, "reports/mai.txt", "Grüße")
    assert (files.read(root, "reports"), files.read(root, "reports/mai.txt")) == (["mai.txt"], "Grüße")


@pytest.mark.parametrize(
    "name", ["../private.txt", "{}/private.txt", "link.txt", "up/private.txt", "up/new/a", ".git/x", "a\0b"]
)
def test_no_name_leaves_the_folder(root, name):
    name = name.format(root.parent)
    with pytest.raises(Rejected):
        files.read(root, name)
    with pytest.raises(Rejected):
        files.write(root, name, "changed")
    assert sorted(path.name for path in root.parent.iterdir()) == ["private.txt", "root"]
    assert (root.parent / "private.txt").read_text() == "private"


def test_a_reader_keeps_the_whole_old_text_and_the_file_its_permissions(root):
    files.write(root, "a.txt", "old")
    (root / "a.txt").chmod(0o600)
    with (root / "a.txt").open() as reader:
        files.write(root, "a.txt", "new")
        assert reader.read() == "old"
    assert (files.read(root, "a.txt"), (root / "a.txt").stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"\xff\xfe", "UTF-8"), (b"x" * 1_000_001, "limit")], ids=["bytes", "big"]
)
def test_a_file_that_is_not_modest_text_is_refused(root, data, cause):
    (root / "a").write_bytes(data)
    with pytest.raises(Rejected, match=cause):
        files.read(root, "a")
