import pytest

from diceyut._cli import main


@pytest.fixture
def score(tmp_path, capsys):
    def run(content, *options):
        """Run `diceyut score` on `content`. Return its status, standard output and error."""
        path = tmp_path / "games"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["score", *options, str(path)])
        printed = capsys.readouterr()
        return status, printed.out, printed.err

    return run
