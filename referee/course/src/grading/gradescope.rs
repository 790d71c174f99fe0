//! Running as Gradescope's autograder, which leaves a `results.json`.

use std::fs;
use std::path::Path;

use broadside_matches::{Error, Result};
use serde_json::{Value, json};

use crate::files::write_whole;
use crate::{ItemMark, Mark, Rubric, Test};

/// Leaves no earlier results at `path`, and no way for another user to put some there.
pub(super) fn protect_results(path: &Path) -> Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let protect = || {
        fs::create_dir_all(&folder)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            // In a sticky folder such as /tmp, no one can replace another's file.
            let mode = folder.metadata()?.permissions().mode();
            if mode & 0o002 != 0 && mode & 0o1000 == 0 {
                fs::set_permissions(&folder, fs::Permissions::from_mode(mode & !0o002))?;
            }
        }
        match fs::exists(path)? {
            true => fs::remove_file(path),
            false => Ok(()),
        }
    };
    protect().map_err(Error::at_path(format!("write {}", path.display())))
}

pub(super) fn write_results(path: &Path, rubric: &Rubric, mark: &Mark) -> Result<()> {
    write_whole(path, format!("{:#}\n", results(rubric, mark)).as_bytes())
}

fn results(rubric: &Rubric, mark: &Mark) -> Value {
    let marked = rubric.items.iter().zip(&mark.items);
    let test = |item: &ItemMark| {
        json!({
            "name": item.name,
            "score": item.points,
            "max_score": item.max_points,
            "status": if item.points >= item.max_points { "passed" } else { "failed" },
            "output": item.told,
            "visibility": "visible",
        })
    };
    let results = marked.filter_map(|(item, mark)| {
        let order = match item.test {
            Test::Opponent { .. } => "desc",
            Test::Fleets(_) => "asc",
            _ => return None,
        };
        Some(json!({ "name": item.name, "value": mark.result?, "order": order }))
    });
    let points = json!({ "name": "Points", "value": mark.points, "order": "desc" });
    json!({
        "score": mark.points,
        "output": mark.feedback_summary.clone() + &mark.feedback_game,
        // Gradescope would otherwise show a bot's log as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "tests": Vec::from_iter(mark.items.iter().map(test)),
        "leaderboard": Vec::from_iter([points].into_iter().chain(results)),
    })
}
