//! The clock's arithmetic, on a fake machine whose time passes only when a test says so.

use std::iter::repeat_n;
use std::mem::take;

use super::*;

const MS: Duration = Duration::from_millis(1);
/// Whether the clock is the sandbox's.
const BOTH_WAYS: [bool; 2] = [false, true];

/// What the bot does for a number of milliseconds.
#[derive(Clone, Copy)]
enum Step {
    /// So many of its threads or processes run at once.
    Compute(u32),
    /// It is ready to run, and has no core.
    Queue,
    /// It sleeps, is blocked, or is stopped.
    Sleep,
}
use Step::*;

#[derive(Debug, PartialEq)]
enum Verdict {
    Charged(u128),
    OverLimit,
    OverCeiling,
}
use Verdict::*;

struct Machine {
    clock: Clock,
    now: Moment,
    /// What the next sample will find.
    usage: Usage,
    /// The bot's present wait for a core, which the kernel reports only when it is over.
    queueing: Duration,
}

impl Machine {
    fn new(strict: bool) -> Self {
        let now = Moment {
            at: Instant::now(),
            referee_queued: Duration::ZERO,
        };
        Self {
            clock: Clock::new(strict, now),
            now,
            usage: Usage::default(),
            queueing: Duration::ZERO,
        }
    }

    /// Lets time pass without the referee taking a sample.
    fn pass(&mut self, step: Step, millis: u32) {
        self.now.at += millis * MS;
        self.usage.maybe_queueing = !matches!(step, Sleep);
        match step {
            Compute(threads) => {
                self.usage.cpu += threads * millis * MS;
                self.usage.queued += take(&mut self.queueing);
                self.usage.worked = true;
            }
            Queue => self.queueing += millis * MS,
            Sleep => {}
        }
    }

    /// Lets time pass in which the referee has no core.
    fn starve_referee(&mut self, step: Step, millis: u32) {
        self.now.referee_queued += millis * MS;
        self.pass(step, millis);
    }

    fn start_turn(&mut self, limit: u32) -> Turn {
        if self.clock.wants_sample(self.now.at) {
            self.clock.book_idle(self.now, take(&mut self.usage));
        }
        self.clock.start_turn(self.now.at, Some(limit * MS))
    }

    fn end_slice(&mut self, turn: &mut Turn, replied: bool) -> Verdict {
        let usage = take(&mut self.usage);
        self.clock.book_slice(turn, self.now, usage, replied);
        turn.start_slice(self.now.at);
        match turn.is_late(replied) {
            false => Charged(turn.charged.as_millis()),
            true if turn.over_limit() => OverLimit,
            true => OverCeiling,
        }
    }

    /// Plays a turn in which the bot takes `steps` and then replies.
    fn ask(&mut self, limit: u32, steps: &[(Step, usize)]) -> Verdict {
        let mut turn = self.start_turn(limit);
        let each_millisecond = |&(step, millis)| repeat_n(step, millis);
        for step in steps.iter().flat_map(each_millisecond) {
            if turn.rest_of_slice(self.now.at).is_zero()
                && let late @ (OverLimit | OverCeiling) = self.end_slice(&mut turn, false)
            {
                return late;
            }
            self.pass(step, 1);
        }
        self.pass(Sleep, 0);
        match self.clock.book_quick_reply(&mut turn, self.now.at) {
            true => Charged(turn.charged.as_millis()),
            false => self.end_slice(&mut turn, true),
        }
    }
}

#[test]
fn a_busy_machine_times_out_only_the_slow() {
    // Eight bots share a core, for 3 ms each.
    let thinking = |millis: usize| [(Queue, 21), (Compute(1), 3)].repeat(millis / 3);
    for mut machine in BOTH_WAYS.map(Machine::new) {
        for _ in 0..8 {
            assert_eq!(machine.ask(50, &thinking(30)), Charged(30));
        }
        assert_eq!(machine.ask(50, &thinking(99)), OverLimit);
    }
}

#[test]
fn time_asleep_and_time_computing_are_both_charged() {
    for mut machine in BOTH_WAYS.map(Machine::new) {
        let both = [(Compute(1), 300), (Sleep, 300)];
        assert_eq!(machine.ask(1000, &both), Charged(600));
        assert_eq!(machine.ask(300, &[(Sleep, 300)]), Charged(300));
        assert_eq!(machine.ask(300, &[(Sleep, 301)]), OverLimit);
    }
}

#[test]
fn parallel_threads_add_up_only_in_the_sandbox() {
    let four_threads = |strict| Machine::new(strict).ask(100, &[(Compute(4), 20)]);
    assert_eq!(BOTH_WAYS.map(four_threads), [Charged(20), Charged(80)]);
}

#[test]
fn cpu_used_between_turns_is_charged_only_in_the_sandbox_and_in_instalments() {
    for (strict, charges) in [(false, [1, 1, 1, 1]), (true, [26, 26, 11, 1])] {
        let mut machine = Machine::new(strict);
        machine.pass(Compute(1), 60);
        for charge in charges {
            assert_eq!(machine.ask(100, &[(Compute(1), 1)]), Charged(charge));
        }
    }
}

#[test]
fn quick_replies_are_not_charged_again_by_the_next_sample() {
    let mut machine = Machine::new(true);
    for _ in 0..100 {
        assert_eq!(machine.ask(100, &[(Compute(1), 2)]), Charged(2));
    }
}

#[test]
fn a_bot_frozen_while_it_starts_does_not_pay_for_that() {
    let mut machine = Machine::new(true);
    machine.pass(Sleep, 1000);
    assert_eq!(machine.ask(500, &[(Compute(1), 40)]), Charged(40));
}

#[test]
fn the_ceiling_ends_a_wait_that_is_never_charged() {
    let starved = |millis| Machine::new(false).ask(100, &[(Queue, millis), (Compute(1), 1)]);
    assert_eq!([6990, 7030].map(starved), [Charged(1), OverCeiling]);
}

#[test]
fn a_late_referee_excuses_only_a_bot_that_may_be_waiting_for_it() {
    for (steps, charge) in [
        (&[(Sleep, 5)][..], 300),
        (&[(Queue, 2), (Compute(1), 1), (Sleep, 2)], 3),
    ] {
        let mut machine = Machine::new(false);
        let mut turn = machine.start_turn(1000);
        steps
            .iter()
            .for_each(|&(step, millis)| machine.pass(step, millis));
        machine.starve_referee(Sleep, 295);
        assert_eq!(machine.end_slice(&mut turn, false), Charged(charge));
    }
}

#[test]
fn cpu_used_while_the_referee_takes_a_sample_is_charged() {
    let mut machine = Machine::new(false);
    let mut turn = machine.start_turn(100);
    machine.pass(Compute(1), 5);
    // The referee loses its core for 60 ms, half before it reads the bot's CPU and half after.
    let moment = machine.now;
    machine.starve_referee(Compute(1), 30);
    let usage = take(&mut machine.usage);
    machine.clock.book_slice(&mut turn, moment, usage, false);
    machine.starve_referee(Compute(1), 30);
    turn.start_slice(machine.now.at);
    machine.pass(Compute(1), 5);
    assert_eq!(machine.end_slice(&mut turn, true), Charged(70));
}

#[test]
fn a_suspension_counts_as_one_slice() {
    for step in [Sleep, Compute(1)] {
        let mut machine = Machine::new(false);
        let mut turn = machine.start_turn(100);
        machine.pass(step, 60_000);
        let one_slice = Charged(FIRST_SLICE.as_millis());
        assert_eq!(machine.end_slice(&mut turn, false), one_slice);
    }
}
