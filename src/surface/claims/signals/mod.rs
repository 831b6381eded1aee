//! The evidence for and against a name being a claim that a tool exists. To extend it, add a row to `SIGNALS`.

mod code;
mod doubts;
mod objections;
mod spelling;
mod support;

use super::setting::Setting;
use super::{Form, Owner, Verdict};
use crate::text::names::Difference;
use code::*;
use doubts::*;
use objections::*;
use spelling::*;
pub use spelling::{is_built_in, is_placeholder_name};
use support::*;

/// From this total a name is a claim.
const SURE: i32 = 10;
/// From this total it may be one, and is reported with low confidence.
const POSSIBLE: i32 = 5;
/// Outweighs any evidence for.
const VETO: i32 = -100;
/// Adds nothing, and keeps a claim from being sure.
const DOUBT: i32 = 0;

struct Signal {
    name: &'static str,
    weight: i32,
    fires: fn(&Setting) -> bool,
}

const fn signal(name: &'static str, weight: i32, fires: fn(&Setting) -> bool) -> Signal {
    Signal { name, weight, fires }
}

const SIGNALS: &[Signal] = &[
    signal("qualified with this server", 30, is_qualified),
    signal("follows this server's name", 8, |s| {
        !is_qualified(s) && matches!(s.claim.owner, Owner::Named(_) | Owner::Inferred(_))
    }),
    signal("listed as a tool", 10, |s| matches!(s.mention.form, Form::Listed | Form::Allowed | Form::Request)),
    signal("was served in the snapshot", 12, |s| s.served.gone.contains(&*s.mention.name) && s.mention.is_set_apart()),
    signal("called a tool", 10, is_called_a_tool),
    signal("leads an item under a tools heading", 10, leads_under_tools),
    signal("its siblings are served", 12, has_served_siblings),
    signal("a served name but for case or separators", 12, is_respelt),
    signal("near a served name", 8, |s| {
        differs_by(s, &[Difference::WordOrder, Difference::Typo, Difference::PrefixDropped, Difference::PrefixAdded])
    }),
    signal("the reader is told to use it", 6, is_told_to_use),
    signal("has the prefix of served tools", 5, has_family_prefix),
    signal("snake_case code where tools are spoken of", 5, is_base_claim),
    signal("its section names served tools", 2, |s| s.is_among_served),
    signal("shaped like the served names", 2, |s| fits_style(s) && has_verb(s)),
    signal("a parameter", VETO, |s| !is_qualified(s) && s.mention.form != Form::Listed && is_parameter(s)),
    signal("said to be gone or absent", VETO, is_said_absent),
    signal("the name of a server", VETO, is_a_server),
    signal("a placeholder", VETO, is_placeholder),
    signal("a client's built-in tool", VETO, is_the_clients),
    signal("an enum value, output field or prompt", -20, |s| {
        s.mention.form != Form::Listed && s.served.vocabulary.has_other_term(&s.mention.name)
    }),
    signal("called something other than a tool", -12, is_called_otherwise),
    signal("part of a program", -20, is_part_of_program),
    signal("spelt as a command or a function, and not called a tool", -20, is_a_namesake),
    signal("data about some tool, and no call", -6, is_mere_data),
    signal("follows a name of another server", -20, |s| s.follows_foreign),
    signal("said to be another server's", -12, is_another_servers),
    signal("an example of a tool to write", -20, is_hypothetical),
    signal("listed under a served tool", -10, |s| s.leads && s.is_under_served && !has_served_siblings(s)),
    signal("its siblings are not tools", -8, has_other_siblings),
    signal("its list has nothing of these servers", -6, is_in_unrelated_list),
    signal("the served spelling stands nearby", -6, |s| s.has_counterpart && is_respelt(s) && !is_called_a_tool(s)),
    signal("spelt like a function, where code is spoken of", -6, is_a_function),
    signal("an ordinary word", -6, |s| {
        !is_compound(s) && s.mention.form != Form::Listed && !s.served.vocabulary.uses_style(s.mention.style())
    }),
    signal("unlike the served names", -6, is_unlike_tools),
    signal("not set apart as a name", -6, is_running_text),
    signal("has another prefix than every served name", -10, has_foreign_prefix),
    signal("in a table of tools that has nothing of these servers", -3, is_among_other_tools),
    signal("has no verb, unlike the served names", -3, lacks_usual_verb),
];

const OPT_IN: Signal = signal("said to be opt-in", DOUBT, is_opt_in);

const DOUBTS: &[Signal] = &[
    OPT_IN,
    signal("in notes on a release", DOUBT, is_in_release_notes),
    signal("short for a name that the file also has in full", DOUBT, is_shorthand),
];

const ESTABLISHED: (&str, i32) = ("claimed as a tool elsewhere", 10);

/// The signals that fired for one mention.
#[derive(Debug, Clone, Default)]
pub struct Weighing {
    fired: Vec<(&'static str, i32)>,
    /// The text says that it is a tool, and does not merely suggest it.
    pub is_outright: bool,
}

impl Weighing {
    fn total(&self) -> i32 {
        self.fired.iter().map(|(_, weight)| weight).sum()
    }

    pub fn is_sure(&self) -> bool {
        self.total() >= SURE && self.fired.iter().all(|(_, weight)| *weight != DOUBT)
    }

    /// It is no claim yet, and nothing says outright that it is something else.
    pub fn is_undecided(&self) -> bool {
        !self.is_sure() && self.fired.iter().all(|(_, weight)| *weight >= -SURE)
    }

    pub fn is_opt_in(&self) -> bool {
        self.total() >= SURE && self.fired.iter().any(|(name, _)| *name == OPT_IN.name)
    }

    pub fn add_established(&mut self) {
        self.fired.push(ESTABLISHED);
    }

    pub fn doubt(&mut self, reason: &'static str) {
        self.fired.push((reason, DOUBT));
    }

    pub fn verdict(&self, is_catalogue_complete: bool) -> Verdict {
        match self.total() {
            _ if self.is_sure() && is_catalogue_complete => Verdict::Unserved,
            POSSIBLE.. => Verdict::Doubtful,
            _ => Verdict::NoClaim,
        }
    }

    pub fn evidence(&self) -> Vec<String> {
        self.fired
            .iter()
            .map(|(name, weight)| if *weight == DOUBT { (*name).to_owned() } else { format!("{name} ({weight:+})") })
            .collect()
    }
}

pub fn weigh(setting: &Setting) -> Weighing {
    let mut weighing = Weighing::default();
    for signal in SIGNALS {
        // Most names have next to nothing for them, and need no case against.
        if signal.weight < 0 && weighing.total() + ESTABLISHED.1 < POSSIBLE {
            return weighing;
        }
        if (signal.fires)(setting) {
            weighing.fired.push((signal.name, signal.weight));
        }
    }
    weighing.is_outright = is_outright(setting);
    DOUBTS.iter().filter(|doubt| (doubt.fires)(setting)).for_each(|doubt| weighing.doubt(doubt.name));
    weighing
}
