//! The bot's command line, as in: `broadside score "my-bot --spread 0.3"`.

use std::str::FromStr;
use std::{env, process};

/// The value after `name`, such as "--spread", as the same type as `default`.
pub fn option<T: FromStr>(name: &str, default: T) -> T {
    let mut words = env::args().skip_while(|word| word != name);
    if words.next().is_none() {
        return default;
    }
    let value = words.next().and_then(|word| word.parse().ok());
    value.unwrap_or_else(|| {
        let wanted = std::any::type_name::<T>();
        eprintln!("{name} must be followed by a value of the type {wanted}");
        process::exit(1)
    })
}
