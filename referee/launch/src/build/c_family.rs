//! C and C++, given straight to the compiler.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::folder::{BuildFolder, operand};
use crate::guess::{CmakeLists, translation_units};
use crate::paths::extension;
use crate::tool::Tool;
use crate::tree::FileTree;
use crate::{Error, Language};

pub(super) struct CSources<'a> {
    pub tree: &'a FileTree,
    pub entry: &'a Path,
    pub language: Language,
}

impl CSources<'_> {
    pub fn compile(
        &self,
        compiler: &Tool,
        flags: &[&str],
        build: &BuildFolder,
        program: &Path,
    ) -> Result<(), Error> {
        let compile = |units: &[PathBuf]| {
            let step = build.step(compiler).args(flags).args(self.arguments(units));
            // Windows has its mathematics in the C library, and may have no other.
            let mathematics = cfg!(unix).then_some("-lm");
            let step = step.arg("-o").arg(program).arg("-pthread");
            build.run(step.args(mathematics))
        };
        let all = translation_units(self.tree, self.entry, self.language);
        let mut listed = all.clone();
        if let Some(lists) = CmakeLists::of(self.tree).filter(|it| !it.leaves_out(self.entry)) {
            listed.retain(|it| !lists.leaves_out(it));
        }
        // A `CMakeLists.txt` may be out of date, so its list only decides where all will not do.
        match compile(&all) {
            Err(Error::Bot(_)) if listed != all => compile(&listed),
            outcome => outcome,
        }
    }

    fn arguments(&self, units: &[PathBuf]) -> Vec<PathBuf> {
        let mut args = Vec::new();
        let headers = self.tree.matching(|file| extension(file).starts_with('h'));
        let folders = BTreeSet::from_iter(headers.iter().flat_map(|it| it.ancestors().skip(1)));
        for folder in folders {
            // These are searched last, so that a student's `string.h` does not hide the system's.
            args.extend(["-idirafter".into(), operand(folder)]);
        }
        for file in units {
            let is_c = file.extension() == Some("c".as_ref());
            let dialect = if is_c { "c" } else { "c++" };
            args.extend(["-x".into(), dialect.into(), operand(file)]);
        }
        args
    }
}
