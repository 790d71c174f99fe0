//! Runs `broadside` in a pseudo-terminal, and reads its screen.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::support::{Folder, eventually};

/// Makes the terminal the command's own, which Rust could do only with `unsafe`.
const LOG_IN: &str = "import fcntl, os, sys, termios
os.setsid()
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
os.execv(sys.argv[1], sys.argv[1:])";

pub struct Pty {
    pub child: Child,
    master: Option<File>,
    slave: File,
    parser: vt100::Parser,
}

impl Pty {
    pub fn start(folder: &Folder, line: &str, columns: u16, rows: u16) -> Pty {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).unwrap();
        pty::unlockpt(&master).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let path = OsStr::from_bytes(name.as_bytes());
        let slave = File::from(rustix::fs::open(path, flags, Mode::empty()).unwrap());
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        let size = Winsize {
            ws_row: rows,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&slave, size).unwrap();
        let inner = folder.command(line);
        let child = Command::new("python3")
            .args(["-c", LOG_IN])
            .arg(inner.get_program())
            .args(inner.get_args())
            .envs(
                inner
                    .get_envs()
                    .filter_map(|(key, value)| Some((key, value?))),
            )
            .env("TERM", "xterm")
            .current_dir(folder.path(""))
            .stdin(slave.try_clone().unwrap())
            .stdout(slave.try_clone().unwrap())
            .stderr(slave.try_clone().unwrap())
            .spawn();
        Pty {
            child: child.unwrap(),
            master: Some(master.into()),
            slave,
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Pty {
        self.master
            .as_ref()
            .unwrap()
            .write_all(keys.as_bytes())
            .unwrap();
        self
    }

    pub fn screen(&mut self) -> String {
        let mut bytes = [0; 4096];
        while let Some(Ok(count @ 1..)) = self.master.as_ref().map(|mut end| end.read(&mut bytes)) {
            self.parser.process(&bytes[..count]);
        }
        self.parser.screen().contents()
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Pty {
        let begun = Instant::now();
        while !self.screen().contains(words) {
            assert!(
                begun.elapsed() < Duration::from_secs(45),
                "no `{words}` on:\n{}",
                self.screen()
            );
            std::thread::sleep(Duration::from_millis(2));
        }
        self
    }

    pub fn hang_up(&mut self) {
        self.master = None;
    }

    /// Also checks that the terminal, if it is still there, is as it was.
    #[track_caller]
    pub fn exits(&mut self, code: i32) -> &mut Pty {
        eventually(|| {
            self.screen();
            self.child.try_wait().unwrap().is_some()
        });
        assert_eq!(
            self.child.wait().unwrap().code(),
            Some(code),
            "{}",
            self.screen()
        );
        if self.master.is_some() {
            eventually(|| {
                self.screen();
                !self.parser.screen().alternate_screen() && !self.parser.screen().hide_cursor()
            });
            let modes = termios::tcgetattr(&self.slave).unwrap().local_modes;
            assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG));
        }
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
