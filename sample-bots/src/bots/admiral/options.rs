//! The admiral's arguments.

use broadside_text::excerpt;

const MAX_EFFORT: usize = 16;
const USAGE: &str = "takes `--effort N` and `--without lookahead` or `learning`";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Multiplies the sample of moored fleets, and the search for one that fits.
    pub effort: usize,
    pub lookahead: bool,
    pub learning: bool,
}

impl Options {
    /// An error completes a sentence that starts with the bot's name.
    pub fn parse(arguments: &[String]) -> Result<Options, String> {
        let mut options = Options {
            effort: 1,
            lookahead: true,
            learning: true,
        };
        let mut words = arguments.iter().flat_map(|word| word.splitn(2, '='));
        while let Some(flag) = words.next() {
            match (flag, words.next()) {
                ("--effort", value) => options.effort = effort(value)?,
                ("--without", Some("lookahead")) => options.lookahead = false,
                // Accepted for the scripts that say it. No endgame is solved in any case.
                ("--without", Some("endgames")) => {}
                ("--without", Some("learning")) => options.learning = false,
                ("--without", Some(word)) | (word, _) => {
                    return Err(format!("{USAGE}, but was given `{}`", excerpt(word, 40)));
                }
            }
        }
        Ok(options)
    }
}

fn effort(value: Option<&str>) -> Result<usize, String> {
    let number = value.and_then(|text| text.parse().ok());
    let number = number.filter(|number| (1..=MAX_EFFORT).contains(number));
    number.ok_or_else(|| {
        let given = value.map_or("nothing".into(), |text| format!("`{}`", excerpt(text, 40)));
        format!(
            "needs a whole number from 1 to {MAX_EFFORT} after `--effort`, but was given {given}"
        )
    })
}
