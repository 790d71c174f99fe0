//! The verdict of a comparison.

use broadside_analysis::Standings;
use broadside_matches::{Conclusion, Finding};
use broadside_text::counted;

use super::table::{Table, figure, signed};

/// The new bot's name, and the old one's.
fn names(standings: &Standings) -> [&str; 2] {
    let new = usize::from(standings.rows[0].entrant != 0);
    [new, 1 - new].map(|at| standings.rows[at].name.as_str())
}

pub fn headline(standings: &Standings, finding: &Finding) -> String {
    let [new, old] = names(standings);
    let (elo0, elo1) = (finding.test.elo0, finding.test.elo1);
    let (loss, games) = (-elo0, counted(standings.games, "game"));
    match finding.verdict {
        Conclusion::Stronger if elo0 < 0.0 => {
            format!("{new} is stronger than {old}, or less than {loss} Elo weaker.")
        }
        Conclusion::Stronger => format!("{new} is stronger than {old}."),
        Conclusion::NotStronger => {
            format!("{new} is not stronger than {old}: any gain is under {elo1} Elo.")
        }
        Conclusion::Undecided if standings.complete => {
            format!("Undecided at the cap of {games}; raise --max-games, or widen the bounds.")
        }
        Conclusion::Undecided => "Undecided so far.".into(),
    }
}

pub fn details(finding: &Finding) -> Vec<String> {
    let Finding { llr, test, .. } = finding;
    let ([lower, upper], [lost, behind, level, ahead, won]) = (finding.llr_bounds, finding.pairs);
    let elo = || {
        let [elo, low, high] = [finding.elo?, finding.elo_low?, finding.elo_high?].map(signed);
        Some(format!("gain:  {elo} Elo (95%: {low} to {high})"))
    };
    let (elo0, elo1, won, lost) = (test.elo0, test.elo1, won + ahead, lost + behind);
    let stops = format!("the test stops at {lower:.2} or {upper:.2}");
    let evidence = [
        format!("LLR:   {llr:.2} for {elo1} against {elo0} Elo; {stops}"),
        format!("pairs: {won} won, {level} level, {lost} lost"),
    ];
    elo().into_iter().chain(evidence).collect()
}

pub fn spreadsheet(standings: &Standings, finding: &Finding) -> Table {
    let [new, old] = names(standings);
    let header = "new old verdict games elo elo_low elo_high llr";
    let mut table = Table::new(header.split(' '), &[0, 1]);
    let words = [new, old, finding.verdict.word()].map(str::to_owned);
    let elo = [finding.elo, finding.elo_low, finding.elo_high].map(|elo| figure(elo, 1));
    let cells = words.into_iter().chain([standings.games.to_string()]);
    table.push(cells.chain(elo).chain([figure(Some(finding.llr), 3)]));
    table
}
