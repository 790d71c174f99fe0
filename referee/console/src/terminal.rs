//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use broadside_matches::{Error, Result};
use broadside_process::Cancel;
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;

pub(crate) const LEAST_COLUMNS: u16 = 60;
pub(crate) const LEAST_ROWS: u16 = 20;

/// How long a wait for a key lasts, before signals and the bot are looked after.
const TICK: Duration = Duration::from_millis(50);

/// Refuses a terminal that cannot show a game, before anything is built or saved.
pub fn check_terminal() -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb {
        return Err(Error::input(
            "`play` needs a terminal for both its input and its output; to set two programs \
             against each other, use `broadside match`",
        ));
    }
    match terminal::size().map_err(Error::referee("measure the terminal"))? {
        (LEAST_COLUMNS.., LEAST_ROWS..) => Ok(()),
        (columns, rows) => Err(Error::input(format!(
            "this terminal is {columns}×{rows}, and `play` needs at least \
             {LEAST_COLUMNS}×{LEAST_ROWS}"
        ))),
    }
}

pub(crate) struct Terminal {
    /// The screen is never dropped: after a hang-up, that would print to nothing and panic.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
    keys: Receiver<KeyCode>,
    has_colour: bool,
    cancel: Cancel,
}

impl Terminal {
    pub fn take_over(cancel: Cancel) -> io::Result<Terminal> {
        // A release build aborts at a panic, so no `Drop` would run.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        broadside_process::before_forced_exit(restore);
        let (sender, keys) = mpsc::channel();
        let taken = Terminal {
            screen: ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?),
            keys,
            cancel: cancel.clone(),
            has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        };
        terminal::enable_raw_mode()?;
        let clear = terminal::Clear(terminal::ClearType::All);
        execute!(io::stdout(), EnterAlternateScreen, clear)?;
        std::thread::Builder::new().spawn(move || read_keys(&sender, &cancel))?;
        Ok(taken)
    }

    /// Draws a frame. If that fails the terminal has gone, so the run is cancelled.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) {
        let drawn = self.screen.draw(|frame| {
            render(frame);
            if !self.has_colour {
                for cell in &mut frame.buffer_mut().content {
                    cell.set_fg(Color::Reset);
                }
            }
        });
        if drawn.is_err() {
            self.cancel.cancel();
        }
    }

    /// Waits a moment for a key, and gives `None` if none comes.
    pub fn key(&self) -> Result<Option<KeyCode>> {
        match self.keys.recv_timeout(TICK) {
            _ if self.cancel.is_cancelled() => Err(Error::Interrupted),
            Err(RecvTimeoutError::Disconnected) => Err(Error::Interrupted),
            key => Ok(key.ok()),
        }
    }

    pub fn forget_keys(&self) {
        self.keys.try_iter().for_each(drop);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}

/// Keys are read on a thread of their own, so that Ctrl-C works while the bot thinks, and because
/// `event::read` never returns after a hang-up.
fn read_keys(keys: &Sender<KeyCode>, cancel: &Cancel) {
    while let Ok(event) = event::read() {
        let key = match event {
            Event::Key(key) if !key.is_release() => key,
            _ => continue,
        };
        let code = match (key.modifiers == KeyModifiers::CONTROL, key.code) {
            (true, KeyCode::Char('c' | 'd')) => {
                cancel.cancel();
                return;
            }
            (true, KeyCode::Char('h')) => KeyCode::Backspace,
            (true, KeyCode::Char('j')) => KeyCode::Enter,
            (true, _) => continue,
            (false, code) => code,
        };
        if keys.send(code).is_err() {
            return;
        }
    }
}
