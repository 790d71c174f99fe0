//! Running as Gradescope's autograder, which leaves a `results.json`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use broadside_matches::{Error, Result};
use broadside_runs::{Event, Events, Terms};
use serde_json::{Value, json};

use crate::files::write_whole;
use crate::marking::INPUT_ON_GRADESCOPE;
use crate::{ItemMark, Mark, Rubric, Test};

/// Gradescope allows 10 minutes and 768 MB by default. `check` may take a whole budget on top of
/// the items', and the build, the opponent and the referee need their part.
const TIME_BUDGET: Duration = Duration::from_secs(180);
const MEMORY: u64 = 512 << 20;

/// Gives a bot less memory and time than usual, unless the rubric says how much. Returns the time.
pub(super) fn fit_limits(
    budget: Option<Duration>,
    terms: &mut Terms,
    events: &dyn Events,
) -> Duration {
    let (budget, memory) = (
        budget.unwrap_or(TIME_BUDGET),
        *terms.memory_bytes.get_or_insert(MEMORY),
    );
    if budget > TIME_BUDGET || memory > MEMORY {
        events.report(Event::Warning(
            "Gradescope's default limits leave room for `time_budget = \"3m\"` and `memory = \
             \"512MiB\"`; the rubric allows more, so raise them in the autograder's settings"
                .into(),
        ));
    }
    budget
}

/// Tells the student that there is no mark, which Gradescope would not explain.
pub(super) fn write_failure(path: &Path, error: &Error) -> Result<()> {
    let why = match error {
        Error::Interrupted => "it was stopped, most likely because it took too long".into(),
        error => error.to_string(),
    };
    let output =
        format!("This is not your mark: tell your teacher that the marking failed.\n\n{why}");
    let results = json!({ "score": 0, "output": output, "output_format": "text" });
    write_whole(path, format!("{results:#}\n").as_bytes())
}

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
        let Some(points) = item.points else {
            // A test without a score counts for nothing, where a 0 would look like a mark.
            return json!({ "name": item.name, "output": item.told, "visibility": "visible" });
        };
        json!({
            "name": item.name,
            "score": points,
            "max_score": item.max_points,
            "status": if points >= item.max_points { "passed" } else { "failed" },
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
    let points = json!({ "name": "Points", "value": mark.points_so_far, "order": "desc" });
    // Gradescope hands back no file, so the input is a test without a score.
    let input = (!mark.input_lines.is_empty()).then(|| json!({ "name": INPUT_ON_GRADESCOPE, "output": mark.input_lines, "visibility": "visible" }));
    json!({
        "score": mark.points_so_far,
        "output": mark.feedback_summary.clone() + &mark.feedback_game,
        // Gradescope would otherwise show a bot's log as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "tests": Vec::from_iter(mark.items.iter().map(test).chain(input)),
        "leaderboard": Vec::from_iter([points].into_iter().chain(results)),
    })
}
