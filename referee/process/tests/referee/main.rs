//! What happens to bots when something happens to the referee. Each test starts this program
//! again as a small referee, and signals it.

#[cfg(target_os = "linux")]
#[path = "../children/support.rs"]
mod support;

fn main() {
    broadside_process::init();
    #[cfg(target_os = "linux")]
    let trials = linux::trials_unless_referee();
    #[cfg(not(target_os = "linux"))]
    let trials = Vec::new();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit();
}

#[cfg(target_os = "linux")]
mod linux;
