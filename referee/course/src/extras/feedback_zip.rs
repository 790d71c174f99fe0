//! Everyone's feedback in one zip, named as the course site takes it in bulk.

use std::fs;
use std::io::{self, Cursor, Write};

use broadside_matches::{Error, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::export::HandBack;
use crate::{Mark, Submission};

type Member = (String, Vec<u8>);

pub(super) fn pack(class: &[(&Submission, &Mark)]) -> Result<Vec<u8>> {
    let pack = || {
        let mut members = Vec::new();
        for (submission, mark) in class {
            let own = own_files(mark)?;
            let prefix = match &submission.hand_back {
                Some(HandBack::Zip(name)) => {
                    members.push((name.clone(), zipped(own)?));
                    continue;
                }
                Some(HandBack::Prefix(prefix)) => prefix.clone(),
                None => format!("{}/", submission.key),
            };
            members.extend(
                own.into_iter()
                    .map(|(name, bytes)| (format!("{prefix}{name}"), bytes)),
            );
        }
        zipped(members)
    };
    pack().map_err(Error::referee("pack the feedback"))
}

fn own_files(mark: &Mark) -> io::Result<Vec<Member>> {
    let feedback = mark
        .feedback
        .iter()
        .map(|path| ("feedback.txt".into(), path));
    let input = mark.input.iter().map(|path| {
        (
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            path,
        )
    });
    feedback
        .chain(input)
        .map(|(name, path)| Ok((name, fs::read(path)?)))
        .collect()
}

fn zipped(members: Vec<Member>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
