//! Backtracking: lists every fleet that fits the evidence, finds one, or proves that there is none.

use broadside_rules::Dice;

use super::bits::Bits;
use super::evidence::Evidence;
use super::geometry::Spot;

/// A model of ship on a spot.
type Mooring = (usize, Spot);

/// The cells that the ships laid so far claim, and those that they are near.
#[derive(Clone, Copy)]
struct Laid<const W: usize> {
    claim: Bits<W>,
    near: Bits<W>,
}

/// Something that one more ship must provide.
#[derive(Clone, Copy)]
enum Want {
    Total(usize),
    Model(usize),
}

struct Search<'e, const W: usize> {
    evidence: &'e Evidence<W>,
    /// By total: the reports that no ship accounts for yet.
    unexplained: Vec<i32>,
    /// How many ships of each model are still to be laid.
    unlaid: Vec<usize>,
    fleet: Vec<Spot>,
    found: Vec<Spot>,
    fleets_wanted: usize,
    steps_left: usize,
}

/// Every fleet that fits, end to end, unless they are `too_many` or take more than `steps`.
pub fn all_fleets<const W: usize>(
    evidence: &Evidence<W>,
    too_many: usize,
    steps: usize,
) -> Option<Vec<Spot>> {
    let mut search = Search::new(evidence, too_many, steps);
    search.extend(&moorings(evidence), Laid::NOTHING)?;
    Some(search.found)
}

/// Finds a fleet that fits by laying afresh more and more ships of `stale` ones that no longer do.
pub fn mend<const W: usize>(
    evidence: &Evidence<W>,
    stale: &[Spot],
    mut steps: usize,
    dice: &mut Dice,
) -> Option<Vec<Spot>> {
    let (geometry, mut moorings) = (&evidence.geometry, moorings(evidence));
    let mut ships: Vec<usize> = (0..geometry.ships()).collect();
    dice.shuffle(&mut moorings);
    for attempt in 0.. {
        let allowed = steps.min((moorings.len() + 100) * (8 + attempt));
        let mut search = Search::new(evidence, 1, allowed);
        let old = &stale[dice.below(stale.len() / ships.len()) * ships.len()..];
        dice.shuffle(&mut ships);
        let mut laid = Laid::NOTHING;
        for &ship in ships.iter().skip(2 + dice.below(2 + attempt / 4)) {
            let mooring = (geometry.model_of[ship], old[ship]);
            if evidence.share(mooring.0, mooring.1).possible && search.allows(mooring, laid) {
                laid = search.lay(mooring, laid);
            }
        }
        search.extend(&moorings, laid);
        if !search.found.is_empty() {
            return Some(search.found);
        }
        steps = steps.checked_sub(allowed - search.steps_left + 100)?;
    }
    None
}

/// What is asked of a fleet, about some of the moorings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    SomeShip,
    NoShip,
}

/// Whether a search of at most `steps` proves that no fleet that fits meets `demand` on the
/// moorings that `matches` picks.
pub fn is_impossible<const W: usize>(
    evidence: &Evidence<W>,
    demand: Demand,
    matches: impl Fn(usize, Spot) -> bool,
    steps: usize,
) -> bool {
    let all = moorings(evidence).into_iter();
    let mut search = Search::new(evidence, 1, steps);
    let all = all.filter(|&mooring| search.allows(mooring, Laid::NOTHING));
    let (picked, others): (Vec<_>, Vec<_>) = all.partition(|&(model, spot)| matches(model, spot));
    let searched_all = match demand {
        Demand::NoShip => search.extend(&others, Laid::NOTHING),
        Demand::SomeShip => {
            let choices = picked.len();
            search.try_each(&[picked, others].concat(), choices, Laid::NOTHING)
        }
    };
    searched_all.is_some()
}

fn moorings<const W: usize>(evidence: &Evidence<W>) -> Vec<Mooring> {
    let models = evidence.possible.iter().enumerate();
    let moorings = models.flat_map(|(model, spots)| spots.iter().map(move |&spot| (model, spot)));
    moorings.collect()
}

impl<const W: usize> Laid<W> {
    const NOTHING: Self = Laid {
        claim: Bits::EMPTY,
        near: Bits::EMPTY,
    };
}

/// Calls `visit` with the total of each further report that a ship there would account for.
fn explains<const W: usize>(
    evidence: &Evidence<W>,
    (model, spot): Mooring,
    laid: Laid<W>,
    mut visit: impl FnMut(usize),
) {
    let share = evidence.share(model, spot);
    share.strikes.iter().for_each(|&total| visit(total));
    if share.near_sum != 0 {
        let near = evidence.geometry.models[model].shape(spot).near;
        for cell in (near & evidence.fired & !laid.near).cells() {
            (evidence.near_totals[cell].iter()).for_each(|&total| visit(total));
        }
    }
}

impl<'e, const W: usize> Search<'e, W> {
    fn new(evidence: &'e Evidence<W>, fleets_wanted: usize, steps_left: usize) -> Self {
        let models = evidence.geometry.models.iter();
        Search {
            evidence,
            unexplained: evidence.totals.clone(),
            unlaid: models.map(|model| model.ships.len()).collect(),
            fleet: vec![0; evidence.geometry.ships()],
            found: Vec::new(),
            fleets_wanted,
            steps_left,
        }
    }

    /// Lays the remaining ships, or gives `None` if it stopped early.
    /// A mooring once tried is left out of the later branches, so that
    /// no fleet is found twice.
    fn extend(&mut self, moorings: &[Mooring], laid: Laid<W>) -> Option<()> {
        if self.unlaid.iter().all(|&ships| ships == 0) {
            return self.finish();
        }
        let steps = moorings.len() + self.unexplained.len() + 10;
        self.steps_left = self.steps_left.checked_sub(steps)?;
        let mut moorings = moorings.to_vec();
        moorings.retain(|&mooring| self.allows(mooring, laid));
        let want = self.scarcest_want(&moorings, laid);
        let mut choices = 0;
        for at in 0..moorings.len() {
            if self.provides(moorings[at], want, laid) {
                moorings.swap(choices, at);
                choices += 1;
            }
        }
        self.try_each(&moorings, choices, laid)
    }

    /// Lays each of the first `choices` moorings in turn, and then the remaining ships.
    fn try_each(&mut self, moorings: &[Mooring], choices: usize, laid: Laid<W>) -> Option<()> {
        for (at, &mooring) in moorings[..choices].iter().enumerate() {
            let with_ship = self.lay(mooring, laid);
            self.extend(&moorings[at + 1..], with_ship)?;
            self.unlaid[mooring.0] += 1;
            explains(self.evidence, mooring, laid, |t| self.unexplained[t] += 1);
        }
        Some(())
    }

    fn finish(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(2)?;
        if self.evidence.fits(&self.fleet) {
            self.found.extend(&self.fleet);
            self.fleets_wanted -= 1;
        }
        (self.fleets_wanted > 0).then_some(())
    }

    fn allows(&mut self, mooring: Mooring, laid: Laid<W>) -> bool {
        let (model, spot) = mooring;
        let cells = self.evidence.geometry.models[model].shape(spot).cells;
        if self.unlaid[model] == 0 || cells.meets(laid.claim) {
            return false;
        }
        let mut allowed = true;
        explains(self.evidence, mooring, laid, |total| {
            self.unexplained[total] -= 1;
            allowed &= self.unexplained[total] >= 0;
        });
        explains(self.evidence, mooring, laid, |t| self.unexplained[t] += 1);
        allowed
    }

    fn lay(&mut self, mooring: Mooring, laid: Laid<W>) -> Laid<W> {
        explains(self.evidence, mooring, laid, |t| self.unexplained[t] -= 1);
        let (model, spot) = mooring;
        self.unlaid[model] -= 1;
        let (unlaid, model) = (self.unlaid[model], &self.evidence.geometry.models[model]);
        self.fleet[model.ships[unlaid]] = spot;
        Laid {
            claim: laid.claim | model.shape(spot).claim,
            near: laid.near | model.shape(spot).near,
        }
    }

    /// Branching where the choices are fewest meets dead ends soonest.
    fn scarcest_want(&self, moorings: &[Mooring], laid: Laid<W>) -> Option<Want> {
        let mut by_total = vec![0; self.unexplained.len()];
        let mut by_model = vec![0; self.unlaid.len()];
        for &mooring in moorings {
            by_model[mooring.0] += 1;
            explains(self.evidence, mooring, laid, |total| by_total[total] += 1);
        }
        let totals = (0..by_total.len()).filter(|&total| self.unexplained[total] > 0);
        let totals = totals.map(|total| (by_total[total], Want::Total(total)));
        let models = (0..by_model.len()).filter(|&model| self.unlaid[model] > 0);
        let models = models.map(|model| (by_model[model], Want::Model(model)));
        let scarcest = totals.chain(models).min_by_key(|&(choices, _)| choices);
        scarcest.map(|(_, want)| want)
    }

    fn provides(&self, mooring: Mooring, want: Option<Want>, laid: Laid<W>) -> bool {
        let mut provides = matches!(want, Some(Want::Model(model)) if model == mooring.0);
        if let Some(Want::Total(wanted)) = want {
            explains(self.evidence, mooring, laid, |t| provides |= t == wanted);
        }
        provides
    }
}
