//! Which rules run, on which paths, at which level.

use rustc_hash::FxHashMap;

use super::unread::is_needed_by;
use crate::api::{HouseRule, Options, Severity};
use crate::drift::Project;
use crate::rules::{ALL, LOOSE_SUPPRESSION, Rule, UNREADABLE_FILE, house};
use crate::surface::kind::FileKind;
use crate::surface::{SurfaceFile, clients};
use crate::text::{glob, names, phrase};

/// Whether an id, with or without `AXC-`, a name or a family stands for a rule.
pub fn selects(selector: &str, rule: &Rule) -> bool {
    [rule.id, rule.name, rule.family()].iter().any(|spelling| is_spelt(selector, spelling))
}

fn is_spelt(selector: &str, spelling: &str) -> bool {
    [spelling, spelling.trim_start_matches("AXC-")].iter().any(|one| one.eq_ignore_ascii_case(selector))
}

pub fn is_family(selector: &str) -> bool {
    is_spelt(selector, house::FAMILY) || ALL.iter().any(|rule| is_spelt(selector, rule.family()))
}

pub fn resolve<'a>(selectors: &[String], known: &[Rule<'a>]) -> Result<Vec<Rule<'a>>, String> {
    let is_known = |selector: &str| known.iter().any(|rule| selects(selector, rule)) || is_family(selector);
    if let Some(unknown) = selectors.iter().find(|selector| !is_known(selector)) {
        let spellings = || known.iter().flat_map(|rule| [rule.name, rule.id]);
        let suggestion = names::misspelling_of(unknown, spellings()).or_else(|| names::closest(unknown, spellings()));
        return Err(format!("there is no rule {}.{}", phrase::code(unknown), phrase::did_you_mean(suggestion)));
    }
    Ok(known.iter().copied().filter(|rule| selectors.iter().any(|selector| selects(selector, rule))).collect())
}

/// An error has the index of the rule.
pub fn validate_house(all: &[HouseRule]) -> Result<(), (usize, house::Flaw)> {
    all.iter().enumerate().try_for_each(|(index, own)| {
        let is_reserved = own.id.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("AXC-"))
            || is_family(&own.id)
            || ALL.iter().any(|rule| selects(&own.id, rule));
        let taken = |cause: &str| Err((Some("id"), format!("{} {cause}", phrase::code(&own.id))));
        let checked = match all[..index].iter().any(|earlier| earlier.id.eq_ignore_ascii_case(&own.id)) {
            true => taken("is the id of an earlier house rule"),
            false if is_reserved => taken("is kept for the built-in rules"),
            false => house::validate(own),
        };
        checked.map_err(|flaw| (index, flaw))
    })
}

pub fn validate_threshold(threshold: Option<f64>) -> Result<(), String> {
    threshold
        .is_none_or(|threshold| threshold > 0.0 && threshold <= 1.0)
        .then_some(())
        .ok_or_else(|| "must be above 0 and at most 1".to_owned())
}

/// A rule's own entry wins over its family's.
fn level(levels: &FxHashMap<String, Severity>, rule: &Rule) -> Option<Severity> {
    levels
        .iter()
        .filter(|(selector, _)| selects(selector, rule))
        .max_by_key(|(selector, _)| !is_family(selector))
        .map(|(_, severity)| *severity)
}

pub struct Selection<'a> {
    options: &'a Options,
    rules: Vec<Rule<'a>>,
    /// AXC-S001 was not asked for, and runs for the files that the other rules need.
    implies_unreadable: bool,
}

impl<'a> Selection<'a> {
    pub fn new(options: &'a Options) -> Result<Self, String> {
        let at = |name: &'static str| move |cause| format!("options.{name}: {cause}");
        let keys = |levels: &FxHashMap<String, Severity>| levels.keys().cloned().collect::<Vec<_>>();
        validate_house(&options.house_rules).map_err(|(index, (key, cause))| {
            format!("options.houseRules[{index}]{}: {cause}", key.map_or_else(String::new, |key| format!(".{key}")))
        })?;
        let known = crate::rules::known(&options.house_rules);
        let resolve = |selectors: &[String]| resolve(selectors, &known);
        let mut rules = resolve(&options.only).map_err(at("only"))?;
        if options.only.is_empty() {
            rules = known.iter().copied().filter(|rule| rule.family() != "AXC-V").collect();
        }
        let disabled = resolve(&options.disable).map_err(at("disable"))?;
        rules.retain(|rule| !disabled.iter().any(|off| off.id == rule.id));
        resolve(&keys(&options.severity)).map_err(at("severity"))?;
        for settings in &options.overrides {
            resolve(&settings.disable)
                .and(resolve(&settings.severity.as_ref().map(keys).unwrap_or_default()))
                .map_err(at("overrides"))?;
        }
        clients::validate(&options.clients).map_err(at("clients"))?;
        validate_threshold(options.duplicate_threshold).map_err(at("duplicateThreshold"))?;
        let implies_unreadable = !rules.iter().chain(&disabled).any(|rule| rule.id == UNREADABLE_FILE.id);
        Ok(Self { options, rules, implies_unreadable })
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|selected| selected.id == rule.id)
    }

    pub fn house_rules(&self) -> impl Iterator<Item = &'a HouseRule> {
        self.rules.iter().filter_map(Rule::house)
    }

    pub fn house_checks(&self, project: &Project, file: &SurfaceFile) -> bool {
        !self.options.house_rules.is_empty() && self.house_rules().any(|own| house::checks(project, own, file))
    }

    pub fn has_any(&self, selector: &str) -> bool {
        self.rules.iter().any(|rule| selects(selector, rule))
    }

    /// Whether a rule runs that the code and its past can tell something, or one that has to know what those found.
    pub fn needs_facts(&self) -> bool {
        self.has_any("AXC-F") || self.has(LOOSE_SUPPRESSION)
    }

    pub fn runs(&self, rule: &Rule) -> bool {
        self.has(rule) || (self.implies_unreadable && rule.id == UNREADABLE_FILE.id)
    }

    pub fn reports(&self, rule: &Rule, kind: FileKind) -> bool {
        self.has(rule) || (self.runs(rule) && self.rules.iter().any(|other| is_needed_by(other, kind)))
    }

    pub fn narrowed(&self, is_kept: impl Fn(&Rule) -> bool) -> Self {
        Self { rules: self.rules.iter().copied().filter(|rule| is_kept(rule)).collect(), ..*self }
    }

    pub fn sets_level_of(&self, rule: &Rule) -> bool {
        let overridden = self.options.overrides.iter().filter_map(|settings| settings.severity.as_ref());
        overridden.chain([&self.options.severity]).any(|levels| level(levels, rule).is_some())
    }

    pub fn is_audit(&self) -> bool {
        !self.rules.is_empty() && self.rules.iter().all(|rule| rule.family() == "AXC-G")
    }

    /// The level of a finding in a file, or nothing if it is not wanted there.
    pub fn severity(&self, rule: &Rule, own: Severity, file: &SurfaceFile) -> Option<Severity> {
        let path = file.path;
        if !self.reports(rule, file.kind) || glob::any_selects(&self.options.ignore, path) {
            return None;
        }
        let mut severity = level(&self.options.severity, rule).unwrap_or(own);
        let mut is_on = true;
        for settings in self.options.overrides.iter().filter(|settings| glob::any_selects(&settings.files, path)) {
            if let Some(set) = settings.severity.as_ref().and_then(|levels| level(levels, rule)) {
                (severity, is_on) = (set, true);
            }
            is_on &= !settings.disable.iter().any(|selector| selects(selector, rule));
        }
        is_on.then_some(severity)
    }
}
