//! Each guarantee, on files, processes and listeners made here.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use broadside_process::{Confinement, Launch, Process, unprivileged_user};

use crate::support::*;

/// Runs each request as Python, and replies with `ok` or the name of the error.
const PROBE: &str = "import ctypes, errno, fcntl, resource, signal, socket, subprocess
libc, home = ctypes.CDLL(None, use_errno=True), os.environ.get('HOME')
def call(name, *args):
    if getattr(libc, name)(*args) == -1: raise OSError(ctypes.get_errno(), name)
for request in requests():
    try: exec(request); reply('ok')
    except OSError as error: reply(errno.errorcode[error.errno])";

/// A confined probe in `dir`, which the paths that it may and may not read are relative to.
fn probe(dir: impl AsRef<Path>, readable: &[&str], hidden: &[&str]) -> Process {
    let in_dir = |path| dir.as_ref().join(path);
    spawn(&confined(Launch {
        dir: dir.as_ref().into(),
        sandbox: Some(Confinement {
            readable: readable.iter().map(in_dir).collect(),
            hidden: hidden.iter().map(in_dir).collect(),
            ..Confinement::default()
        }),
        env: vec![("GIVEN".into(), "yes".into())],
        ..python(PROBE)
    }))
}

/// Checks that a probe may, or may not, do each of the `attempts`.
trait Probe {
    fn allowed(&mut self, attempts: &[&str]);
    fn refused(&mut self, attempts: &[&str]);
}

impl Probe for Process {
    #[track_caller]
    fn allowed(&mut self, attempts: &[&str]) {
        for attempt in attempts {
            assert_eq!(answer(self, attempt), "ok", "{attempt}");
        }
    }

    #[track_caller]
    fn refused(&mut self, attempts: &[&str]) {
        for attempt in attempts {
            let error = answer(self, attempt);
            let refusals = ["EACCES", "EPERM", "ENOSYS", "EXDEV", "ENOTSUP", "ENOTTY"];
            assert!(refusals.contains(&&*error), "{attempt}: {error}");
        }
    }
}

fn folder_with(files: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split(' ') {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "text").unwrap();
    }
    folder
}

#[test]
fn files_outside_the_scratch_folder_cannot_be_changed_and_others_cannot_be_read() {
    if no_sandbox() {
        return;
    }
    let folder = folder_with("mine/bot rival/bot single neighbour");
    let top = folder.path();
    let metadata = |file| fs::metadata(top.join(file)).unwrap();
    let state = |it: fs::Metadata| (it.mode(), it.len(), it.mtime());
    let before = ["mine/bot", "rival/bot"].map(metadata).map(state);
    let mut bot = probe(top, &["mine", "single", "missing"], &[]);
    bot.allowed(&[
        "open('mine/bot'); os.listdir('mine'); open('single'); open('/dev/null', 'w')",
        "open('/dev/stderr', 'w'); open('/proc/self/status')",
        "os.mkdir(home + '/d'); open(home + '/f', 'w'); os.rename(home + '/f', home + '/d/f')",
        "os.chmod(home + '/d/f', 0o4755); assert os.stat(home + '/d/f').st_mode & 0o7777 == 0o755",
        "os.utime(home + '/d/f', (5, 7)); assert os.stat(home + '/d/f').st_mtime == 7",
        "os.fchmod(os.open(home + '/d/f', 0), 0o600)",
        "os.symlink(os.path.abspath('rival/bot'), home + '/link')",
        "os.utime(home + '/link', (5, 7), follow_symlinks=False)",
    ]);
    bot.refused(&[
        "open('rival/bot')",
        "open('neighbour')",
        "os.listdir('.')",
        "open(home + '/link')",
        "open('mine/bot', 'a')",
        "open('mine/new', 'w')",
        "os.unlink('rival/bot')",
        "os.rename('rival/bot', home + '/taken')",
        "os.link('mine/bot', home + '/linked')",
        "os.truncate('rival/bot', 0)",
        "os.open('mine/bot', os.O_RDONLY | os.O_TRUNC)",
        "os.chmod('rival/bot', 0)",
        "os.chmod(home + '/link', 0)",
        "os.fchmod(os.open('mine/bot', 0), 0)",
        "os.utime('rival/bot', (5, 7))",
        "os.chown('rival/bot', -1, os.getgid())",
        "os.setxattr('mine/bot', 'user.note', b'for the next match')",
    ]);
    assert_eq!(["mine/bot", "rival/bot"].map(metadata).map(state), before);

    let mut rival = probe(top, &[], &[]);
    let scratch = answer(&mut bot, "reply(home)");
    rival.refused(&[
        &format!("open('{scratch}/d/f')"),
        &format!("os.chmod('{scratch}/d/f', 0)"),
    ]);
}

#[test]
fn hidden_paths_are_carved_out_of_readable_ones() {
    if no_sandbox() {
        return;
    }
    let folder = folder_with("bot a/kept a/run/record a/run.txt class/ada/bot class/bob/bot");
    let top = folder.path();
    std::os::unix::fs::symlink("a/run", top.join("shortcut")).unwrap();
    let hidden = ["shortcut", "class", "class/ada", "grades.csv"];
    let mut bot = probe(top, &[".", "class/ada"], &hidden);
    fs::write(top.join("grades.csv"), "written later").unwrap();
    bot.allowed(&[
        "os.listdir('.'); open('bot'); open('a/kept'); open('a/run.txt'); open('class/ada/bot')",
    ]);
    bot.refused(&[
        "open('a/run/record')",
        "open('shortcut/record')",
        "open('class/bob/bot')",
        "open('grades.csv')",
    ]);
}

#[test]
fn other_processes_are_out_of_reach() {
    if no_sandbox() {
        return;
    }
    let mut bot = probe("/", &[], &[]);
    for launch in both_ways(python("for r in requests(): reply(os.getpid())")) {
        let mut other = spawn(&launch);
        let pid = answer(&mut other, "");
        bot.allowed(&[&format!("pid = {pid}")]);
        bot.refused(&[
            "open(f'/proc/{pid}/cmdline')",
            "open(f'/proc/{pid}/environ')",
            "open(f'/proc/{pid}/mem')",
            "open(f'/proc/{pid}/fd/0')",
            "open(f'/proc/{os.getppid()}/cmdline')",
            "os.kill(os.getppid(), 0)",
            "os.kill(pid, signal.SIGKILL)",
            "os.killpg(pid, signal.SIGKILL)",
            "call('tgkill', pid, pid, signal.SIGKILL)",
            "os.pidfd_open(pid)",
            "call('ptrace', 16, pid, 0, 0)",
            "os.setpriority(os.PRIO_PROCESS, pid, 19)",
            "os.sched_setaffinity(pid, os.sched_getaffinity(0))",
            "resource.prlimit(pid, resource.RLIMIT_NOFILE, (0, 0))",
            "fcntl.fcntl(0, fcntl.F_SETOWN, pid)",
        ]);
        assert_eq!(answer(&mut other, ""), pid);
    }
    bot.allowed(&[
        "child = subprocess.Popen(['sleep', '60']); child.kill(); assert child.wait() == -9",
        "os.sched_setaffinity(0, os.sched_getaffinity(0))",
    ]);
    bot.refused(&["os.sched_setaffinity(0, os.sched_getaffinity(0) | {1000})"]);
}

#[test]
fn a_signal_does_not_fail_a_call_that_waits_for_the_referee() {
    if no_sandbox() {
        return;
    }
    for name in ["SIGALRM", "SIGUSR1"] {
        // The referee answers no call between requests, so the signal finds each one waiting.
        let code = format!(
            "import signal
signal.signal(signal.{name}, lambda *_: None); home = os.environ['HOME']
fork = lambda: os.fork() or os._exit(0)
for call in fork, lambda: os.chmod(home, 0o700), lambda: os.kill(0, 0), lambda: os.utime(home):
    input(); reply(os.getpid()); call(); input(); reply('done')"
        );
        let mut bot = spawn(&confined(python(&code)));
        for _ in 0..4 {
            let pid = answer(&mut bot, "");
            std::thread::sleep(ms(30));
            output_of("sh", &["-c", &format!("kill -s {} {pid}", &name[3..])]).unwrap();
            std::thread::sleep(ms(30));
            assert_eq!(answer(&mut bot, ""), "done");
        }
    }
}

#[test]
fn no_listener_can_be_reached() {
    if no_sandbox() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(folder.path().join("stream")).unwrap();
    let _datagram = UnixDatagram::bind(folder.path().join("datagram")).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let attempts = [
        &format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"),
        &format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        "socket.socket(socket.AF_UNIX).connect('stream')",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'datagram')",
    ];
    let mut free = python(PROBE);
    free.dir = folder.path().into();
    spawn(&free).allowed(&attempts);

    let mut bot = probe(&folder, &["."], &[]);
    bot.refused(&attempts);
    bot.allowed(&["a, b = socket.socketpair(); a.send(b'x'); assert b.recv(1) == b'x'"]);
}

#[test]
fn nothing_is_inherited_and_nothing_can_be_left() {
    if no_sandbox() {
        return;
    }
    let mut bot = probe("/", &[], &[]);
    bot.allowed(&[
        "assert set(os.environ) - {'LC_CTYPE'} == {'PATH', 'LANG', 'HOME', 'TMPDIR', 'GIVEN'}",
        "assert os.listdir('/proc/self/fd') == ['0', '1', '2', '3'] and os.listdir(home) == []",
        "assert 'CapPrm:\\t' + '0' * 16 in open('/proc/self/status').read()",
    ]);
    bot.refused(&[
        "os.setsid()",
        "os.setpgid(0, 0)",
        "call('unshare', 0x10000000)",
        "os.memfd_create('hoard')",
        "a, b = socket.socketpair(); socket.send_fds(a, [b'x'], [0])",
        "call('shmget', 0, 0, 0o600)",
        "call('timer_create', 1, None, ctypes.byref(ctypes.c_long()))",
        "os.posix_spawn('/bin/true', ['true'], {}, setsid=True)",
    ]);
}

/// Root runs the tests of the guarantees again as an ordinary user. Anyone else just has.
#[test]
fn an_ordinary_user_gets_the_same_guarantees() {
    let Some(user) = unprivileged_user().filter(|_| !no_sandbox()) else {
        return;
    };
    if !interpreter().starts_with("/usr") {
        return skip("no Python that an ordinary user can run");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    // Copied by another process, so that no child of this one holds it open for writing.
    let program = std::env::current_exe().unwrap();
    let copy = folder.path().join("tests");
    output_of("cp", &[&program, &copy].map(|path| path.to_str().unwrap())).unwrap();
    let mut tests = Command::new(copy);
    tests.args(["sandbox::", "quotas::", "memory::", "cleanup::"]);
    tests.uid(user).gid(user).current_dir("/");
    let output = tests.env_remove("TMPDIR").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let ran = report.contains("sandbox::other_processes_are_out_of_reach ... ok");
    assert!(output.status.success() && ran, "{report}");
}
