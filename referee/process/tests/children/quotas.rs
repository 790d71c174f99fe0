//! Each runaway here stops by itself, soon after the quota that should have stopped it.

use std::path::Path;

use broadside_process::limits::BOT_QUOTA;

use crate::support::*;

const FORKS: &str = "count = 1
try:
    while count < 50:
        if os.fork() == 0: time.sleep(60); os._exit(0)
        count += 1
except BlockingIOError:
    if input() != 'count': raise
reply(count)";

#[test]
fn processes_and_threads_stop_at_the_quota() {
    if no_sandbox() {
        return;
    }
    let forks = confined(python(FORKS));
    let count = answer(&mut spawn(&forks), "count");
    assert_eq!(count, BOT_QUOTA.processes.to_string());
    assert!(excess(&forks).contains("more than 32 processes"));

    let threads = "import threading
try:
    for _ in range(300): threading.Thread(target=time.sleep, args=[600]).start()
except RuntimeError: pass
reply(threading.active_count())";
    let count = answer(&mut spawn(&confined(python(threads))), "");
    assert_eq!(count, BOT_QUOTA.threads.to_string());
}

#[test]
fn processes_that_have_ended_do_not_count() {
    if no_sandbox() {
        return;
    }
    // In a pipeline one child often ends while the shell is starting the next.
    let script = "for i in $(seq 100); do true | true | true; done; echo {done}";
    assert_eq!(answer(&mut spawn(&confined(shell(script))), ""), "done");
}

#[test]
fn every_way_to_fill_the_disk_is_named() {
    if no_sandbox() {
        return;
    }
    let one_file = "f = open('big', 'wb')\nfor _ in range(80): f.write(bytes(1 << 20))";
    let many_files = "for i in range(80): open(str(i), 'wb').write(bytes(1 << 20))";
    let deleted = "held = [open('f', 'wb')]\nfor _ in range(80): os.unlink('f'); held[-1].write(bytes(1 << 20)); held.append(open('f', 'wb'))";
    let empty_files = "for i in range(1100): open(str(i), 'w')";
    let nested = "for _ in range(100): os.mkdir('d' * 200); os.chdir('d' * 200)";
    let mapped = "import ctypes\nfor _ in range(12): f = open('f', 'w+'); os.unlink('f'); ctypes.CDLL(None).mmap(None, 1, 1, 1, f.fileno(), None)";
    for (code, expected) in [
        (one_file, "ran out of disk"),
        (many_files, "MiB of disk"),
        (deleted, "MiB of disk"),
        (empty_files, "more than 1000 files"),
        (nested, "nested"),
        (mapped, "deleted files mapped"),
    ] {
        let code = format!("os.chdir(os.environ['HOME'])\n{code}\ntime.sleep(60)");
        let message = excess(&confined(python(&code)));
        assert!(message.contains(expected), "{code}: {message}");
    }
}

#[test]
fn the_scratch_folder_is_removed_whatever_is_in_it() {
    if no_sandbox() {
        return;
    }
    let kept = tempfile::NamedTempFile::new().unwrap();
    let code =
        "home = os.environ['TMPDIR']; os.chdir(home); os.symlink(input(), 'link'); reply(home)
input()
for _ in range(100): os.mkdir('closed', 0); os.mkdir('d' * 200, 0o300); os.chdir('d' * 200)
sys.stderr.write('done\\n')";
    let mut bot = spawn(&confined(python(code)));
    let scratch = answer(&mut bot, kept.path().to_str().unwrap());
    assert!(Path::new(&scratch).is_dir());
    bot.hang_up(b"\n");
    eventually("the nesting", || log_of(&mut bot).contains("done"));
    drop(bot);
    assert!(!Path::new(&scratch).exists() && kept.path().exists());
}
