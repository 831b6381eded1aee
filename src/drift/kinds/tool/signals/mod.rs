//! The evidence for and against a name being a claim that a tool exists. To extend it, add a row to `SIGNALS`.

mod code;
mod doubts;
mod objections;
mod spelling;
mod support;

use super::Owner;
use super::setting::Setting;
use crate::drift::judge::{Evidence, Signal, cap, veto, weight};
use crate::drift::mention::Form;
use crate::drift::{cues, framing};
use crate::text::names::Difference;
use code::*;
use doubts::*;
use objections::*;
pub use spelling::is_built_in;
use spelling::*;
use support::*;
pub use support::{TOOL_WORDS, is_outright, is_unmistakable, tie};

type Test = fn(&Setting) -> bool;

pub const OPT_IN: Evidence = cap("opt-in", "said to be opt-in");

pub const STALE_LIST: Evidence = weight(5, "stale-list", "in a list of tools of which most is stale");

pub const SIGNALS: &[Signal<Test>] = &[
    (weight(30, "qualified", "qualified with this server"), is_qualified),
    (weight(8, "follows-server", "follows this server's name"), |s| {
        !is_qualified(s) && matches!(s.claim.owner(), Owner::Named(_) | Owner::Inferred(_))
    }),
    (weight(10, "listed", "listed as a tool"), |s| {
        matches!(s.mention.form, Form::Listed | Form::Allowed | Form::Request)
    }),
    (weight(12, "in-snapshot", "was served in the snapshot"), |s| {
        s.served.gone.contains(&*s.mention.name) && s.mention.is_set_apart()
    }),
    (weight(10, "called-a-tool", "called a tool"), is_called_a_tool),
    (weight(10, "leads-under-tools", "leads an item under a tools heading"), leads_under_tools),
    (weight(12, "served-siblings", "its siblings are served"), has_served_siblings),
    (STALE_LIST, is_in_stale_list),
    (weight(12, "served-peers", "nowhere in the code, and set out as served tools are"), has_served_peers),
    (weight(12, "respelt", "a served name but for case or separators"), is_respelt),
    (weight(8, "near-served", "near a served name"), |s| {
        differs_by(s, &[Difference::WordOrder, Difference::Typo, Difference::PrefixDropped, Difference::PrefixAdded])
    }),
    (weight(6, "told-to-use", "the reader is told to use it"), is_told_to_use),
    (weight(2, "nowhere-in-code", "nowhere in the code, though the reader is told to use it"), |s| {
        s.is_nowhere_in_code && s.is_among_served && fits_style(s) && is_told_to_use(s)
    }),
    (weight(4, "told-to-call", "called, and spelt as no function is"), is_told_to_call),
    (weight(10, "once-a-tool", "git shows that it was a tool"), |s| s.was_a_tool && s.mention.is_set_apart()),
    (weight(5, "family-prefix", "has the prefix of served tools"), has_family_prefix),
    (weight(5, "base-claim", "snake_case code where tools are spoken of"), is_base_claim),
    (weight(2, "served-section", "its section names served tools"), |s| s.is_among_served),
    (weight(2, "served-shape", "shaped like the served names"), |s| fits_style(s) && has_verb(s)),
    (veto("parameter", "a parameter"), |s| !is_qualified(s) && s.mention.form != Form::Listed && is_parameter(s)),
    (veto("said-absent", "said to be gone or absent"), is_said_absent),
    (veto("server-name", "the name of a server"), is_a_server),
    (veto("own-skill", "called or spelt as a skill or a command, and the project has one of that name"), |s| {
        let nouns = ["skill", "subagent", "agent", "command", "slash command"];
        let is_called_so = s.text.is_followed_by_word && s.text.after.starts_with(&nouns);
        s.is_in_collection && (is_called_so || (!s.was_a_tool && s.mention.name.contains('-'))) && !is_qualified(s)
    }),
    (veto("anothers-sample", "in a sample that a comment gives to another server"), is_in_anothers_sample),
    (veto("their-column", "in another product's column of a table"), |s| {
        !s.was_a_tool && !is_qualified(s) && framing::is_in_their_column(&s.text)
    }),
    (veto("placeholder", "a placeholder"), is_placeholder),
    (veto("built-in", "a client's built-in tool"), is_the_clients),
    (veto("served-elsewhere", "a tool of another of the project's servers"), |s| {
        s.is_served_elsewhere && !(s.leads && has_served_siblings(s)) && (s.served.is_implied || !is_called_a_tool(s))
    }),
    (weight(-20, "other-term", "an enum value, output field or prompt"), |s| {
        s.mention.form != Form::Listed && s.served.vocabulary.has_other_term(&s.mention.name)
    }),
    (weight(-10, "output", "a field of what a tool returns"), is_an_output),
    (weight(-12, "called-otherwise", "called something other than a tool"), is_called_otherwise),
    (weight(-20, "part-of-program", "part of a program"), is_part_of_program),
    (weight(-20, "namesake", "spelt as a command or a function, and not called a tool"), is_a_namesake),
    (weight(-6, "mere-data", "data about some tool, and no call"), is_mere_data),
    (weight(-20, "follows-foreign", "follows a name of another server"), |s| s.follows_foreign),
    (weight(-12, "another-servers", "said to be another server's"), is_another_servers),
    (weight(-20, "hypothetical", "an example of a tool to write"), is_hypothetical),
    (weight(-10, "under-served", "listed under a served tool"), |s| {
        s.leads && s.is_under_served && !has_served_siblings(s)
    }),
    (weight(-8, "other-siblings", "its siblings are not tools"), has_other_siblings),
    (weight(-6, "unrelated-list", "its list has nothing of these servers"), is_in_unrelated_list),
    (weight(-6, "counterpart", "the served spelling stands nearby"), |s| {
        s.has_counterpart && is_respelt(s) && !is_called_a_tool(s)
    }),
    (weight(-6, "function", "spelt like a function, where code is spoken of"), is_a_function),
    (weight(-6, "ordinary-word", "an ordinary word"), |s| {
        !is_compound(s) && s.mention.form != Form::Listed && !s.served.vocabulary.uses_style(s.mention.style())
    }),
    (weight(-6, "unlike-served", "unlike the served names"), is_unlike_tools),
    (weight(-6, "running-text", "not set apart as a name"), is_running_text),
    (weight(-10, "foreign-prefix", "has another prefix than every served name"), has_foreign_prefix),
    (weight(-3, "other-tools", "in a table of tools that has nothing of these servers"), is_among_other_tools),
    (weight(-3, "no-verb", "has no verb, unlike the served names"), lacks_usual_verb),
    (cap("helper", "the code has it, and the line speaks of code"), is_a_helper),
    (OPT_IN, is_opt_in),
    (cap("indefinite", "spoken of as something that there could be"), |s| {
        cues::is_indefinite(&s.text) && !is_qualified(s)
    }),
    (cap("to-be-written", "in a list of tools to write"), is_to_be_written),
    (cap("comparison", "in a comparison with others"), |s| {
        !s.was_a_tool && !is_qualified(s) && framing::is_in_comparison(&s.text)
    }),
    (cap("framed", "among plans, in a form, or shown as the former way"), |s| {
        framing::is_under_plans(&s.text)
            || framing::is_in_former_half(&s.text)
            || (!s.was_a_tool && framing::is_in_form(&s.text))
    }),
    (cap("release-notes", "in notes on a release"), is_in_release_notes),
    (cap("shorthand", "short for a name that the file also has in full"), is_shorthand),
];
