import shutil
import subprocess

import pytest

from browser_lookup.admin.update import how_to_update, pull, update_checkout
from browser_lookup.errors import ServiceError


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def commit(folder, name, text):
    (folder / name).write_text(text)
    git(folder, "add", name)
    git(folder, "commit", "-m", name)


@pytest.fixture
def repositories(tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    upstream, checkout = tmp_path / "upstream", tmp_path / "my checkout"
    git(tmp_path, "init", upstream)
    commit(upstream, "sites.toml", "old")
    git(tmp_path, "clone", upstream, checkout)
    (checkout / "sites.toml").write_text("mine")
    return upstream, checkout


def test_a_checkout_is_updated_around_local_changes(repositories):
    upstream, checkout = repositories
    assert pull(checkout) == []
    commit(upstream, "pyproject.toml", "new")
    assert pull(checkout) == ["pyproject.toml"]
    assert [file.read_text() for file in sorted(checkout.glob("*.toml"))] == ["new", "mine"]


def test_what_was_pulled_is_installed_and_a_failure_says_so(repositories):
    upstream, checkout = repositories
    commit(upstream, "bootstrap.py", "import sys; sys.exit(1)")
    with pytest.raises(ServiceError, match="not installed"):
        update_checkout(checkout)
    commit(upstream, "bootstrap.py", "import sys; open(__file__ + '.ran', 'w').write(sys.argv[1])")
    assert "Restart" in update_checkout(checkout)
    assert (checkout / "bootstrap.py.ran").read_text() == "--reinstall"


def test_a_clashing_update_changes_nothing(repositories):
    upstream, checkout = repositories
    commit(upstream, "sites.toml", "new")
    with pytest.raises(ServiceError, match=r"sites\.toml.*Nothing was changed"):
        update_checkout(checkout)
    assert (checkout / "sites.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("marker", "command"),
    [
        ("uv-receipt.toml", "uv tool upgrade browser-lookup"),
        ("pipx_metadata.json", "pipx reinstall browser-lookup"),
        ("pyvenv.cfg", "-m pip install --force-reinstall git+https://example.org/lookup"),
    ],
)
def test_other_installs_get_their_own_command(tmp_path, marker, command):
    (tmp_path / marker).touch()
    origin = {"url": "https://example.org/lookup", "vcs_info": {}}
    assert how_to_update(tmp_path, origin).endswith(command)


def test_an_ignored_file_is_not_overwritten(repositories):
    upstream, checkout = repositories
    commit(upstream, "notes", "theirs")
    (checkout / ".gitignore").write_text("notes")
    (checkout / "notes").write_text("mine")
    with pytest.raises(ServiceError, match="Nothing was changed"):
        update_checkout(checkout)
    assert (checkout / "notes").read_text() == "mine"
