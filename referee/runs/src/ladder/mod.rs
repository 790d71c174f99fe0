//! A ladder: taking in versions, retiring them, and playing their matches.

mod admission;
mod own_bots;
mod play;
mod request;

use std::path::Path;

use broadside_matches::{
    Change, Error, Ladder, LadderLock, LadderWriter, Result, RunFolder, Status,
};
use broadside_process::Cancel;
use broadside_text::excerpt;

pub use admission::Admission;
pub use own_bots::add_to_ladder;
pub use play::{LadderRun, USUAL_MARGIN, run_ladder};
pub use request::{Added, HandIn, LadderRequest};

use crate::no_such_bot;

/// Takes out every version of `name` that plays, or the one that is called like `ada@2`. Gives what
/// they are called.
pub fn retire(folder: &Path, name: &str, cancel: &Cancel) -> Result<Vec<String>> {
    let folder = RunFolder::at(folder);
    Ladder::read(&folder)?;
    let _entering = LadderLock::Entering.take(&folder, cancel)?;
    let turn = LadderWriter::open(&folder, cancel)?;
    let (plan, versions) = (&turn.ladder.plan, &turn.ladder.plan.versions);
    let meant = (0..versions.len()).filter(|&at| plan.goes_by(at, name));
    let mut meant = Vec::from_iter(meant.map(|at| &versions[at]));
    if meant.is_empty() {
        return Err(no_such_bot(
            name,
            versions.iter().map(|it| it.name.as_str()),
        ));
    }
    meant.retain(|it| it.status == Status::Current);
    if meant.is_empty() {
        let name = excerpt(name, 80);
        return Err(Error::input(format!(
            "`{name}` is not playing, so there is nothing to retire"
        )));
    }
    let changes = meant.iter().map(|it| Change::Retire {
        name: it.name.clone(),
        number: it.number,
    });
    turn.change(&plan.style, &Vec::from_iter(changes))?;
    let labels = meant.iter().map(|it| it.label()).collect();
    turn.close().map(|_| labels)
}
