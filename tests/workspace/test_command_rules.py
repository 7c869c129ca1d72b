"""Allow rules, deny rules and catastrophes. The classifier is only asked: nothing here is ever run."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuba.workspace.command_rules import rule_on

HOME = "/data/people/me"


@pytest.fixture(autouse=True)
def home(monkeypatch):
    monkeypatch.setenv("HOME", HOME)


def verdict(command, allow=(), deny=(), folder=f"{HOME}/project"):
    return rule_on(command, Path(folder), allow, deny).verdict


def each_of(text):
    return pytest.mark.parametrize("command", [line.replace("⏎", "\n") for line in text.strip().splitlines()])


@each_of(r"""
rm -rf /
rm -fr /*
rm -r -f --no-preserve-root //
rm / --recursive
rm -rf -- ~
rm -rf ~/
rm -rf ~/*
rm -rf ~/.*
rm -rf ~/{*,.*}
rm -rf "$HOME"
rm -rf "${HOME:?}"/*
rm -rf ..
rm -rf ../*
rm -rf /data/people
rm -rf /home/someone
rm -rf /{etc,usr}
rm -rf /tmp/../
rm -rf build /
rm -rf 2>/dev/null /
/bin/rm -rf /
\rm -rf /
'r'"m" -rf '/'
$'\x72m' -rf /
r\⏎m -rf /
true # a comment \⏎rm -rf /
true && rm -rf / || true
ls | rm -rf /
(rm -rf /)
{ rm -rf /; }
echo $(rm -rf /)
echo "`rm -rf ~`"
cat <(rm -rf /)
if true; then rm -rf /; fi
f() { rm -rf /; }; f
A=1 rm -rf /
D=/; rm -rf $D
sudo -u root rm -rf /
sudo env A=1 nohup timeout -s KILL 5 nice -n 3 command rm -rf /
env -C / rm -rf *
env -S 'rm -rf /'
echo / | xargs rm -rf
echo ~ | xargs -I{} rm -rf {}
ls / | xargs rm -rf
bash -c 'rm -rf /'
sh -ec "sudo bash -c 'rm -rf ~'"
bash -c "rm -rf $HOME"
eval "rm -rf /"
echo 'rm -rf /' | sh
bash <<< 'rm -rf /'
bash <<END⏎rm -rf /⏎END
cd / && rm -rf *
cd; rm -rf .
cd ..; rm -rf ./*
cd ~ && rm -rf "$PWD"
cd / && bash -c 'rm -rf *'
find / -delete
find ~ -mindepth 1 -exec rm -rf {} +
rsync -a --delete empty/ ~/
dd if=/dev/zero of=/dev/sda bs=1M
cd /dev && dd if=/dev/zero of=nvme0n1
mkfs.ext4 /dev/sdb1
wipefs -a /dev/vda
shred /dev/sda
cat /dev/zero > /dev/sda
echo x | sudo tee /dev/mmcblk0
diskutil eraseDisk APFS x disk2
rm -rf / ; )
""")
def test_a_catastrophe_is_refused_whatever_is_allowed(command):
    ruling = rule_on(command, Path(HOME, "project"), ["*"], [])
    assert (ruling.verdict, "would wipe" in ruling.reason) == ("deny", True)


@each_of(r"""
rm -rf build
rm -rf ~/project/dist
rm -rf *
rm -rf .
rm -rf ~/*.log
rm -rf '~'
rm -rf ~/'*'
rm -rf ""
rm -rf /tmp/x /tmp/*
rm -rf "$BUILD"/out $TMPDIR/*
rm -rf /usr/local/lib/old
echo "rm -rf /"
grep -r 'rm -rf /' .
git commit -m "Never rm -rf ~"
cat <<'END' > notes.md⏎rm -rf /⏎END
# rm -rf /
(cd / && ls); rm -rf *
cd / && cd /tmp/x && rm -rf *
cd "$(mktemp -d)" && rm -rf *
HOME=/tmp/h; rm -rf ~
find ~ -name '*.pyc' -delete
find . -delete
find / -name x | xargs ls
dd if=/dev/zero of=disk.img bs=1M count=1
dd if=/dev/sda of=/dev/null
mkfs.ext4 disk.img
wipefs /dev/sda
echo x > /dev/null 2> /dev/stderr
command -v rm
""")
def test_ordinary_work_is_left_to_the_mode(command):
    assert verdict(command) is None


def test_in_a_home_folder_the_workspace_itself_is_vital():
    for command in ("rm -rf .", "rm -rf *", "rm -rf ./* .[!.]*", "find . -delete", "find -type f -delete"):
        assert verdict(command, folder=HOME) == "deny", command
    for command in ("rm -rf build", "rm -rf *.tmp", "cd project && rm -rf *"):
        assert verdict(command, folder=HOME) is None, command


def test_a_link_to_a_home_folder_can_be_removed_but_not_emptied(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    (tmp_path / "work").mkdir()
    (tmp_path / "work/link").symlink_to(tmp_path / "me")
    verdicts = [verdict(f"rm -rf {word}", folder=tmp_path / "work") for word in ("link", "link/", "link/*")]
    assert verdicts == [None, "deny", "deny"]


ALLOW = ("echo", "git status", "npm run test:*", "ls *")


@each_of(r"""
echo a
echo 'a; $(b) *' "c d" 中文 a\ b
git  "status" --short
git status && echo done | ls
echo a⏎echo b
npm run test:unit 2>&1
ls >/dev/null # why
""")
def test_an_allow_rule_passes_plain_commands(command):
    assert verdict(command, ALLOW) == "allow"


@each_of(r"""
echo a; touch m
echo $(date)
echo "`date`"
echo a > m
echo a >> m 2>&1
echo a >&m
echo a⏎touch m
echo a⏎\⏎touch m
echo a⏎\touch m
echo a & touch m
echo a | sh
echo <(touch m)
echo $HOME
echo "${A:=b}"
echo $((a))
echo *
echo {a,b}
echo ~
echo a <<END⏎$(touch m)⏎END
echo "unclosed
PATH=. echo a
PATH=.; echo a
./echo a
echoes
sudo echo a
git stash
git -c core.pager=x status
git 2>/dev/null push status
echo() { touch m; }; echo
for a in b; do echo; done
npm run build
# nothing
""")
def test_an_allow_rule_passes_nothing_else(command):
    assert verdict(command, ALLOW) is None


@each_of(r"""
git push
git -C other --no-pager push origin
/usr/bin/git "push"
true && (cd a; sudo git push)
echo $(git push)
bash -lc 'git push'
xargs -n1 git push
find . -exec git push \;
rm -fr build
rm build -r -f
rm -Rf build
rm --recursive --force build
rm -vR --forc build
terraform destroy-all
""")
def test_a_deny_rule_wins(command):
    ruling = rule_on(command, Path(HOME, "project"), ["*"], ["git push *", "rm -rf", "terraform destroy*"])
    assert (ruling.verdict, "deny rule" in ruling.reason) == ("deny", True)


def test_a_deny_rule_may_spell_the_options_of_rm_in_any_way():
    for rule in ("rm -Rf", "rm --recursive --force"):
        assert [verdict(each, deny=[rule]) for each in ("rm -fr a", "rm -R a", "rm --force a")] == ["deny", None, None]
    assert verdict("ls -R", deny=["ls -r"]) is None


def test_a_deny_rule_is_not_set_off_by_a_mention():
    for command in ("echo git push", "git commit -m push", "git log push", "rm -f a", "git pushy"):
        assert verdict(command, deny=["git push", "rm -rf", "", "it's"]) is None, command


def test_what_is_too_deep_to_check_is_refused():
    assert verdict("eval " * 40 + "true") == "deny"
    assert verdict("(" * 3000 + " true " + ")" * 3000) is None


@given(
    st.lists(st.sampled_from([*"\"'`$(){}\\|&;<>*~#,=\n \0é", "echo", "cd", "env", "find", "xargs", "-I", "bash -c "]))
)
def test_any_text_gets_a_ruling(pieces):
    assert rule_on("".join(pieces), Path("/nowhere/project"), [], []).verdict in (None, "deny")
