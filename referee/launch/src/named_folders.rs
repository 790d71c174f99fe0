//! The folders that a confined script is not given, but may well write into, such as `logs`.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use broadside_process::Launch;

use crate::{file_type, skim};

/// The subfolders that a quoted path in the bot's script names, from that script or from where
/// the bot starts, and that are not among its `own`. It gets them empty, and learns no new name.
pub(crate) fn named_in(own: &[PathBuf], launch: &Launch) -> BTreeSet<PathBuf> {
    let mut places = BTreeSet::new();
    let scripts = launch.args.iter().map(|arg| launch.dir.join(arg));
    let scripts = scripts
        .flat_map(dunce::canonicalize)
        .chain([launch.program.clone()]);
    let is_own = |path: &Path| own.iter().any(|it| path.starts_with(it));
    let is_hidden = |path: &Path| launch.sandbox.iter().any(|it| it.hidden.contains(path));
    for script in scripts.filter(|it| is_own(it) && file_type::is_source(it)) {
        let text = skim::read(&script);
        let pieces = text.split(['"', '\'', '`']);
        for piece in pieces.filter(|it| !it.contains('\n')) {
            // It may be joined to the script's folder, as in `f"{here}/logs"`.
            let piece = piece.split_once("}/").map_or(piece, |(_, rest)| rest);
            for start in [&launch.dir, script.parent().unwrap_or(&script)] {
                let mut place = start.to_owned();
                for part in Path::new(piece).components() {
                    match part {
                        Component::Normal(name) => place.push(name),
                        Component::ParentDir => break,
                        _ => continue,
                    }
                    // A folder that the bot has already stays as it is, and may be a link.
                    let original = launch.shown(&place);
                    if (is_own(&place) && place.exists())
                        || !original.is_dir()
                        || is_hidden(&original)
                    {
                        break;
                    }
                    places.insert(place.clone());
                }
            }
        }
    }
    places
}
