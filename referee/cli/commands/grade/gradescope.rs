//! Running as Gradescope's autograder.

use std::fs;
use std::path::{Path, PathBuf};

use broadside_course::{Marks, Rubric, gradescope_results, write_whole};
use broadside_matches::{Error, Result};
use clap::Args;

pub const SUBMISSION: &str = "/autograder/submission";
const RESULTS: &str = "/autograder/results/results.json";

#[derive(Args)]
#[command(next_help_heading = "Gradescope")]
pub struct Gradescope {
    /// Mark one submission, by default /autograder/submission, and write Gradescope's results
    #[arg(long, conflicts_with_all = ["gradebook", "holds"])]
    pub gradescope: bool,

    /// Where those go [default: /autograder/results/results.json]
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    pub results: Option<PathBuf>,
}

impl Gradescope {
    fn results(&self) -> Option<&Path> {
        let path = self.results.as_deref().unwrap_or(Path::new(RESULTS));
        self.gradescope.then_some(path)
    }

    /// Leaves no earlier results, and no way for another user to put some there.
    pub fn protect_results(&self) -> Result<()> {
        let Some(results) = self.results() else {
            return Ok(());
        };
        let folder = Path::new(".").join(results.parent().unwrap_or(results));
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
            fs::exists(results)?
                .then(|| fs::remove_file(results))
                .transpose()
        };
        protect()
            .map(drop)
            .map_err(Error::at_path(format!("write {}", results.display())))
    }

    pub fn write_results(&self, rubric: &Rubric, marks: &Marks) -> Result<()> {
        let Some(path) = self.results() else {
            return Ok(());
        };
        let results = gradescope_results(rubric, &marks.students[0]);
        write_whole(path, format!("{results:#}\n").as_bytes())
    }
}

/// A build cache that an unprivileged user can enter, which the usual one is not.
pub fn open_cache(scratch: &Path) -> Result<PathBuf> {
    let cache = scratch.join("cache");
    fs::create_dir_all(cache.join("builds")).map_err(Error::referee("make a build cache"))?;
    Ok(cache)
}
