//! League files.

use std::path::Path;

use broadside_launch::{Source, clean_name};
use broadside_matches::{LeagueStyle, MAX_BOTS, MAX_ROUNDS, MAX_SHARDS, Result, Shard};
use broadside_text::settings::{Section, Whole, keys, parsed};
use serde::{Deserialize, Deserializer};

use crate::settings::{GameSettings, LimitSettings, RunSettings, read_as_typed};
use crate::{Cluster, Entry, Format, LeagueRequest, RunOptions, Shape, Terms, values};

read_as_typed! {
    style: LeagueStyle = |text| values::word(&text.replace(['_', ' '], "-"), LeagueStyle::ALL);
    shard: Shard = str::parse;
    switch: bool = values::switch;
    words: Vec<String> = values::words;
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ShapeSettings {
    #[serde(deserialize_with = "style")]
    style: Option<LeagueStyle>,
    rounds: Option<Whole<u32, 1, { MAX_ROUNDS as i64 }>>,
    opponents: Option<Whole<usize, 1, { MAX_BOTS as i64 }>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ClusterSettings {
    #[serde(deserialize_with = "shard")]
    shard: Option<Shard>,
    slurm: Option<Whole<u32, 1, { MAX_SHARDS as i64 }>>,
    #[serde(deserialize_with = "words")]
    sbatch: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OutputSettings {
    #[serde(deserialize_with = "switch")]
    public: Option<bool>,
}

#[derive(Deserialize)]
struct BotSettings {
    name: Option<String>,
    path: Option<String>,
    command: Option<String>,
}

impl LeagueRequest {
    /// Enters the bots of a league file, and fills this request's gaps from its settings. Gives
    /// the format that the file asks for.
    pub fn fill_from_file(&mut self, path: &Path) -> Result<Option<Format>> {
        let (file, base) = (Section::open(path)?, path.parent().unwrap_or(path));
        file.allow_only(&[
            keys::<ShapeSettings>(),
            &RunOptions::keys(),
            keys::<ClusterSettings>(),
            keys::<OutputSettings>(),
            &["bot"],
        ])?;
        let shape: ShapeSettings = file.read_part()?;
        self.shape = Shape {
            style: self.shape.style.or(shape.style),
            rounds: self.shape.rounds.or(shape.rounds.map(Whole::get)),
            opponents: self.shape.opponents.or(shape.opponents.map(Whole::get)),
        };
        let asked = self.options.terms.clone();
        let format = self.options.fill_from(&file, base)?;
        fill_cluster(&mut self.cluster, &file)?;
        for bot in file.sections("bot")? {
            self.entries.push(read_bot(bot, base, &asked)?);
        }
        self.public = file.read_part::<OutputSettings>()?.public == Some(true);
        self.file = Some(path.to_owned());
        Ok(format)
    }
}

fn fill_cluster(cluster: &mut Cluster, file: &Section) -> Result<()> {
    let settings: ClusterSettings = file.read_part()?;
    let (shard, slurm) = (settings.shard, settings.slurm);
    if shard.is_some() && slurm.is_some() {
        return Err(file.error_at("slurm", "this contradicts `shard`").into());
    }
    if cluster.shard.is_none() && cluster.slurm.is_none() {
        (cluster.shard, cluster.slurm) = (shard, slurm.map(Whole::get));
    }
    // Of two options that clash, sbatch takes the later.
    if let (Some(options), Some(_)) = (settings.sbatch, cluster.slurm) {
        cluster.sbatch_options.splice(..0, options);
    }
    Ok(())
}

/// Reads one `[[bot]]`. The terms that were `asked` for outside the file win over its own.
fn read_bot(table: &Section, base: &Path, asked: &Terms) -> Result<Entry> {
    let misplaced = [
        keys::<ShapeSettings>(),
        keys::<GameSettings>(),
        keys::<RunSettings>(),
        keys::<ClusterSettings>(),
        keys::<OutputSettings>(),
    ];
    let advice = "this is for the whole league, so it must stand above the first [[bot]]";
    table.refuse(&misplaced.concat(), advice)?;
    table.allow_only(&[keys::<BotSettings>(), keys::<LimitSettings>()])?;
    let bot: BotSettings = table.read_part()?;
    let (key, source) = match (&bot.path, &bot.command) {
        (Some(path), None) => ("path", Source::path(Path::new(path), base)),
        (None, Some(command)) => ("command", Source::command(command, base)),
        _ => return Err(table.error("a bot needs either `path` or `command`").into()),
    };
    let name = bot.name.as_deref().filter(|name| !name.trim().is_empty());
    Ok(Entry {
        name: name.map(clean_name),
        source: source.map_err(|reason| table.error_at(key, reason))?,
        limits: asked.or(&table.read_part::<LimitSettings>()?.into()),
    })
}
