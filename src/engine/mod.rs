//! Selects rules, runs them, and turns what they say into a report: suppressed, graded and ordered.

pub mod anchors;
pub mod baseline;
mod candidates;
pub mod config;
pub mod context;
mod coverage;
mod finding;
pub mod fix;
mod impact;
pub mod inspect;
pub mod selection;
mod since;
pub mod snapshot;
mod suppress;
pub mod tool_changes;
pub mod twins;
mod unread;
mod verdict;

use crate::api::{Compared, Confidence, Finding, Observation, Options, Report, Role, Severity, Skipped, Summary};
use crate::drift::Project;
use crate::drift::memory::Memory;
use crate::rules::{self, Diagnostic, Findings, Needs, Rule};
use crate::surface::file::File;
use crate::surface::kind::FileKind;
use crate::surface::{SurfaceFile, change, standpoint, with_surface};
use crate::text::order::sort_by_key;
use crate::text::sanitize::sanitize;
use finding::Positions;
use selection::Selection;
use suppress::Suppressor;

/// An `Err` says which option is wrong. A broken file is a finding, never an error.
pub fn lint_surface(files: &[File], options: &Options) -> Result<Report, String> {
    lint(files, options, None)
}

pub fn lint(files: &[File], options: &Options, memory: Option<&Memory>) -> Result<Report, String> {
    let selection = Selection::new(options)?;
    match options.change.as_ref() {
        None => with_surface(files, options, |surface| {
            let project = &Project::with_memory(surface, memory);
            Ok(report(project, &selection, run_rules(project, &selection)?))
        })?,
        Some(change) => change::with_base(files, options, change, |now, before| {
            let (now, before) = (&Project::new(now), &Project::new(before));
            let mut outcome = run_rules(now, &selection)?;
            since::keep_new(now, before, &selection, &mut outcome.faults)?;
            let change = Some(Compared { since: sanitize(&change.since), files: change.files.len() as u32 });
            Ok(Report { change, next_steps: Vec::new(), ..report(now, &selection, outcome) })
        })?,
    }
}

/// Lends the project as it is now, beside its base if the options have a change.
pub fn with_project<T>(
    files: &[File],
    options: &Options,
    memory: Option<&Memory>,
    use_it: impl FnOnce(&Project) -> T,
) -> Result<T, String> {
    match &options.change {
        Some(change) => change::with_base(files, options, change, |now, _| use_it(&Project::new(now))),
        None => with_surface(files, options, |surface| use_it(&Project::with_memory(surface, memory))),
    }
}

/// What a rule said, once it is graded.
struct Fault<'r> {
    rule: Rule<'r>,
    severity: Severity,
    diagnostic: Diagnostic,
    /// By a comment, or by the baseline.
    is_silenced: bool,
}

impl Fault<'_> {
    fn is_shown(&self, options: &Options) -> bool {
        !self.is_silenced && self.diagnostic.confidence >= options.min_confidence.unwrap_or(Confidence::High)
    }
}

struct Outcome<'r> {
    /// In order.
    faults: Vec<Fault<'r>>,
    skipped: Vec<Skipped>,
    accepted: baseline::Accepted<'r>,
}

fn report(project: &Project, selection: &Selection, outcome: Outcome) -> Report {
    let options = project.options;
    let suppressed = outcome.faults.iter().filter(|fault| fault.is_silenced).count() as u32;
    let stale_baseline = outcome.accepted.stale(project, selection, &outcome.skipped);
    let mut summary =
        Summary { files: files_read(project, selection), suppressed, stale_baseline, ..Summary::default() };
    let mut skipped = skipped_files(project, selection);
    skipped.extend(outcome.skipped);
    let is_low = |fault: &&Fault| !fault.is_silenced && fault.diagnostic.confidence == Confidence::Low;
    summary.low_confidence = outcome.faults.iter().filter(is_low).count() as u32;
    let findings = findings_of(project, outcome.faults);
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count() as u32;
    (summary.errors, summary.warnings, summary.infos) =
        (count(Severity::Error), count(Severity::Warning), count(Severity::Info));
    let verdict = selection.is_audit().then(|| verdict::judge(project, &findings));
    let gap = options.history.as_ref().and_then(|history| history.gap.as_deref());
    let notes = gap.map(sanitize).into_iter().chain(coverage::unknown_servers(project)).collect();
    let (checked, next_steps) = (Some(coverage::checked(project, selection)), coverage::next_steps(project, selection));
    let (observations, failures) = (observations(project), unread::failures(project, selection));
    Report {
        version: 1,
        findings,
        skipped,
        failures,
        notes,
        verdict,
        observations,
        summary,
        checked,
        change: None,
        next_steps,
    }
}

/// Why a rule cannot run.
fn missing_input(rule: &Rule, project: &Project) -> Option<&'static str> {
    let catalogues = &project.catalogues;
    let (is_there, reason) = match rule.needs {
        Needs::Nothing => return None,
        Needs::Tools => (project.defined_tools().next().is_some(), "no tools were found"),
        Needs::Served => (project.has_served(), Needs::NOTHING_SERVED),
        Needs::Snapshot => {
            (catalogues.iter().any(|catalogue| catalogue.is_replaced), "needs a server and its snapshot")
        }
        Needs::Tree => (project.tree.is_listed, "no list of the project's paths"),
        Needs::Packages => (project.options.packages.is_some(), "no registry was asked about packages"),
        Needs::Code => {
            (project.options.code.is_some() || project.options.history.is_some(), "the project's code was not searched")
        }
        Needs::Source => {
            (project.files.iter().any(|file| file.scan().is_some()), "no source that uses a tool API was read")
        }
    };
    (!is_there).then_some(reason)
}

fn run_rule(rule: &Rule, project: &Project, output: &mut Findings) {
    let Some(built_in) = rules::ALL.iter().find(|built_in| built_in.id == rule.id) else {
        return rule.house().into_iter().for_each(|own| rules::house::check(own, project, output));
    };
    let (of_file, of_project) = rule.check.parts();
    for (check, file) in of_file.into_iter().flat_map(|check| project.linted_files().map(move |file| (check, file))) {
        output.diagnostics.extend(project.remember(file, built_in.id, |page| {
            let mut own = Findings::default();
            check(page, &mut own);
            own.diagnostics
        }));
    }
    of_project.into_iter().for_each(|check| check(project, output));
}

fn run_rules<'r>(project: &'r Project, selection: &Selection) -> Result<Outcome<'r>, String> {
    let mut accepted = baseline::Accepted::new(project.options.baseline.as_ref())?;
    let mut suppressor = Suppressor::new(project);
    // To know which comments silence nothing, the rules that they name have to run, selected or not.
    let is_needed = |rule: &Rule, suppressor: &Suppressor| {
        selection.runs(rule) || (selection.has(rules::LOOSE_SUPPRESSION) && suppressor.names(rule))
    };
    let views = twins::Views::new(project);
    let (mut faults, mut skipped) = (Vec::new(), Vec::new());
    for rule in &rules::known(&project.options.house_rules) {
        if !is_needed(rule, &suppressor) {
            continue;
        }
        let mut output = Findings::default();
        if let Some(reason) = missing_input(rule, project) {
            suppressor.excuse(rule);
            output.skipped.push((reason.to_owned(), None));
        } else {
            if rule.id == rules::LOOSE_SUPPRESSION.id {
                output.idle_suppressions = suppressor.idle();
            }
            run_rule(rule, project, &mut output);
            views.merge(rule, &mut output.diagnostics);
            if output.diagnostics.is_empty() && output.skipped.iter().any(|(_, file)| file.is_none()) {
                suppressor.excuse(rule);
            }
        }
        for diagnostic in output.diagnostics {
            let file = &project.files[diagnostic.place.file];
            let is_silenced = suppressor.silences(rule, &diagnostic);
            // Code that is read only for the names in it is told of what a change left there.
            let is_wanted = !file.is_context()
                || rule.id == rules::UNREADABLE_FILE.id
                || rule.house().is_some()
                || (diagnostic.cause.is_some() && !file.kind.is_markdown());
            // What is stale in a generated passage is mended by writing all of it again.
            let is_wanted = is_wanted
                && !(rule.family() == rules::STALE_PASSAGE.family() && file.is_generated_at(diagnostic.place.span));
            let is_danger = rules::warns_of_danger(rule) || rule.id == rules::LITERAL_SECRET.id;
            let ceiling = if is_danger { Severity::Error } else { standpoint::ceiling(project, file) };
            let own = diagnostic.severity.unwrap_or(rule.severity).min(ceiling);
            let severity = selection.severity(rule, own, file).filter(|_| is_wanted);
            faults.extend(severity.map(|severity| Fault { rule: *rule, severity, diagnostic, is_silenced }));
        }
        skipped.extend(output.skipped.into_iter().filter(|_| selection.has(rule)).map(|(reason, file)| Skipped {
            rule: rule.id.to_owned(),
            reason,
            path: file.map(|file| project.files[file].path.to_owned()),
        }));
    }
    sort_by_key(&mut faults, |Fault { rule, diagnostic, .. }| {
        (project.files.order(diagnostic.place).0, diagnostic.place.span.start(), rule.id)
    });
    faults.dedup_by(|a, b| {
        (a.rule.id, a.diagnostic.place, &a.diagnostic.message) == (b.rule.id, b.diagnostic.place, &b.diagnostic.message)
    });
    for fault in faults.iter_mut().filter(|fault| fault.is_shown(project.options)) {
        fault.is_silenced = accepted.takes(|| finding::fingerprint(project, &fault.rule, &fault.diagnostic));
    }
    Ok(Outcome { faults, skipped, accepted })
}

fn findings_of(project: &Project, faults: Vec<Fault>) -> Vec<Finding> {
    let positions = Positions::new(project);
    let mut impacts = impact::Impacts::default();
    let findings = faults.into_iter().filter(|fault| fault.is_shown(project.options)).map(
        |Fault { rule, severity, diagnostic, .. }| {
            let context = project.options.impact.then(|| impacts.of(project, &positions, &diagnostic)).flatten();
            Finding { context, ..finding::build(project, &positions, &rule, severity, diagnostic) }
        },
    );
    findings.collect()
}

fn files_read(project: &Project, selection: &Selection) -> u32 {
    let is_linted = |file: &SurfaceFile| {
        !(file.is_context() || file.is_virtual || file.kind.is_context())
            && file.parsed.is_readable
            && file.parsed.skipped.is_none()
    };
    project.files.iter().filter(|file| is_linted(file) || selection.house_checks(project, file)).count() as u32
}

fn skipped_files(project: &Project, selection: &Selection) -> Vec<Skipped> {
    let mut skipped = Vec::new();
    for file in project.files.iter().filter(|file| !file.is_context()) {
        let unreadable = file.parsed.errors.first().filter(|_| !selection.reports(rules::UNREADABLE_FILE, file.kind));
        // What a scan picked up on a hunch is not worth a word.
        let left_alone = file.parsed.skipped.filter(|_| file.role != Some(Role::Found) || file.kind != FileKind::Other);
        let left_alone = left_alone.filter(|_| !selection.house_checks(project, file));
        let reason = unreadable
            .map(|error| format!("cannot be read: {}", sanitize(&error.cause)))
            .or(left_alone.map(str::to_owned));
        skipped.extend(reason.map(|reason| Skipped { rule: "*".to_owned(), reason, path: Some(file.path.to_owned()) }));
    }
    skipped
}

fn observations(project: &Project) -> Vec<Observation> {
    let mut observations: Vec<Observation> = Vec::new();
    for catalogue in project.catalogues.iter().filter(|catalogue| catalogue.is_served && !catalogue.is_aside) {
        let observation = Observation {
            server: sanitize(catalogue.name),
            origin: catalogue.origin.map(snapshot::clean_origin),
            observed_at: catalogue.observed_at.map(sanitize),
            tools: catalogue.tools.len() as u32,
            complete: (!catalogue.is_complete()).then_some(false),
        };
        match observations
            .iter_mut()
            .find(|earlier| (&earlier.server, &earlier.origin) == (&observation.server, &observation.origin))
        {
            Some(earlier) => {
                (earlier.tools, earlier.complete) =
                    (earlier.tools + observation.tools, earlier.complete.or(observation.complete))
            }
            None => observations.push(observation),
        }
    }
    observations
}
