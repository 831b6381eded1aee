//! How the parameters of a tool differ from those that it had. What either side leaves unread is no difference.

use rustc_hash::FxHashSet;

use super::renames::{Object, pair_parameters};
use super::schema::{self, Facets};
use super::tool::Tool;
use crate::api::ToolChangeKind as Kind;
use crate::syntax::{Member, Value, json};
use crate::text::order::distinct;
use crate::text::phrase::{self, code};
use crate::text::prose::squeezed;
use crate::text::{Span, names, secrets};

const MAX_DEPTH: usize = 4;
/// Recursive schemas fan out, so one tool's comparison is cut off here.
const MAX_COMPARISONS: usize = 5000;
const BOUNDS: [&str; 6] = ["minimum", "minLength", "minItems", "maximum", "maxLength", "maxItems"];

pub struct Difference<'a> {
    /// In the new tool.
    pub span: Span,
    pub parameter: String,
    pub kind: Kind,
    /// What follows the parameter's name in a sentence.
    pub what: String,
    /// A call that worked may now fail.
    pub is_breaking: bool,
    /// It holds only if the old schema had no more than it shows.
    pub rests_on_absence: bool,
    pub successor: Option<&'a str>,
    pub guess: Option<&'a str>,
}

pub fn between<'a>(old: &Tool<'a>, new: &Tool<'a>) -> Vec<Difference<'a>> {
    static NONE: Value = Value { span: Span::EMPTY, data: crate::syntax::Data::Object(Vec::new()) };
    // Code that takes no parameters has no schema, and a list of bare names says nothing.
    let input =
        |tool: &Tool<'a>| tool.input.or((tool.definition.is_some() && tool.has_all_parameters()).then_some(&NONE));
    let Some(roots) = input(old).zip(input(new)) else { return Vec::new() };
    let mut comparison = Comparison { roots, found: Vec::new(), seen: FxHashSet::default() };
    comparison.objects(roots.0, roots.1, "", new.place().span, 0);
    comparison.found
}

/// Whether source leaves nothing open that decides which calls a tool takes.
pub fn is_read_whole(tool: &Tool) -> bool {
    let decides = |one: &&Member| {
        BOUNDS.contains(&&*one.key) || ["type", "enum", "const", "required", Member::SPREAD].contains(&&*one.key)
    };
    let mut is_whole = tool.has_all_parameters();
    tool.input.into_iter().for_each(|input| {
        input.walk(&mut |value| is_whole &= !value.members().iter().filter(decides).any(|one| one.value.is_open()))
    });
    is_whole
}

/// Spacing aside. One that only running code would give is no other.
pub fn is_reworded(old: Option<&Value>, new: Option<&Value>) -> bool {
    let words = |text: Option<&Value>| squeezed(text.and_then(Value::as_str).unwrap_or_default());
    !old.into_iter().chain(new).any(Value::is_unknown) && secrets::mask(&words(old)) != secrets::mask(&words(new))
}

struct Comparison<'a> {
    roots: (&'a Value<'a>, &'a Value<'a>),
    found: Vec<Difference<'a>>,
    seen: FxHashSet<(Span, Span)>,
}

/// Nothing if it is not known. Of several variants each requires its own, so only a single object's list counts.
fn is_required(object: &Facets, name: &str) -> Option<bool> {
    let mut objects = object.schemas.iter().filter(|schema| schema.has("properties"));
    let Some(only) = objects.next().filter(|_| objects.next().is_none()) else { return Some(false) };
    let is_listed = schema::required(only).any(|own| own == name);
    (is_listed || !only.get("required").is_some_and(Value::is_open)).then_some(is_listed)
}

impl<'a> Comparison<'a> {
    fn add(
        &mut self,
        span: Span,
        parameter: &str,
        (kind, is_breaking): (Kind, bool),
        what: String,
    ) -> &mut Difference<'a> {
        let parameter = parameter.to_owned();
        self.found.push_mut(Difference {
            span,
            parameter,
            kind,
            what,
            is_breaking,
            rests_on_absence: false,
            successor: None,
            guess: None,
        })
    }

    fn objects(&mut self, old: &'a Value<'a>, new: &'a Value<'a>, path: &str, anchor: Span, depth: usize) {
        if depth > MAX_DEPTH || self.seen.len() > MAX_COMPARISONS || !self.seen.insert((old.span, new.span)) {
            return;
        }
        let (old, new) = (Facets::of(self.roots.0, old), Facets::of(self.roots.1, new));
        if let Some((old_items, new_items)) = old.get("items").zip(new.get("items")) {
            self.objects(old_items, new_items, path, anchor, depth + 1);
        }
        let named = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
        let added: Vec<&str> =
            new.properties().map(|one| &*one.key).filter(|name| old.property(name).is_none()).take(100).collect();
        let is_whole = !new.is_partial && (depth == 0 || new.get("properties").is_some());
        let objects = (Object { root: self.roots.0, facets: &old }, Object { root: self.roots.1, facets: &new });
        let mut renamed_to = FxHashSet::default();
        for (name, successor) in pair_parameters(&objects.0, &objects.1).into_iter().filter(|_| is_whole) {
            let guess = names::closest(name, added.iter().copied());
            renamed_to.extend(successor.or(guess));
            let kind = if successor.or(guess).is_some() { Kind::Renamed } else { Kind::Removed };
            let gone = self.add(anchor, &named(name), (kind, true), "is gone".to_owned());
            (gone.successor, gone.guess) = (successor, guess);
        }
        let is_first = |one: &&Member| new.property(&one.key).is_some_and(|first| std::ptr::eq(first, &one.value));
        for Member { key, key_span: span, value, .. } in new.properties().filter(is_first) {
            let (name, is_needed) = (named(key), is_required(&new, key));
            let Some(before) = old.property(key) else {
                if !renamed_to.contains(&**key) && !old.is_partial {
                    let what = if is_needed == Some(true) { "is new, and required" } else { "is new" };
                    self.add(*span, &name, (Kind::Added, is_needed == Some(true)), what.to_owned()).rests_on_absence =
                        true;
                }
                continue;
            };
            match (is_required(&old, key).filter(|_| !old.is_partial), is_needed) {
                (Some(false), Some(true)) => {
                    self.add(*span, &name, (Kind::Required, true), "is now required".to_owned()).rests_on_absence = true
                }
                (Some(true), Some(false)) => {
                    _ = self.add(*span, &name, (Kind::Required, false), "is now optional".to_owned())
                }
                _ => {}
            }
            let both = (Facets::of(self.roots.0, before), Facets::of(self.roots.1, value));
            if self.values(&both.0, &both.1, *span, &name) {
                self.objects(before, value, &name, *span, depth + 1);
            }
        }
    }

    /// Says whether they are still of one type.
    fn values(&mut self, old: &Facets<'a>, new: &Facets<'a>, span: Span, name: &str) -> bool {
        if old.is_partial || new.is_partial {
            return true;
        }
        let (old_types, new_types) = (old.types(), new.types());
        let is_kept = |kind: &&str| new_types.contains(kind) || (*kind == "integer" && new_types.contains(&"number"));
        if !old_types.is_empty() && !new_types.is_empty() && old_types != new_types {
            let is_narrowed = !old_types.iter().all(is_kept);
            let what = format!(
                "was of type {}, and is now {}",
                phrase::join(&old_types, "or"),
                phrase::join(&new_types, "or")
            );
            self.add(span, name, (Kind::Type, is_narrowed), what);
            if is_narrowed {
                return false;
            }
        }
        self.choices(old, new, span, name);
        BOUNDS.iter().for_each(|keyword| self.bound(old, new, span, name, keyword));
        let shown = |value: Option<&Value>| match value.filter(|value| !value.is_null()) {
            Some(value) => value.scalar().map(|text| Some(code(text))),
            None => Some(None),
        };
        if let Some((before, now)) =
            shown(old.get("default")).zip(shown(new.get("default"))).filter(|(before, now)| before != now)
        {
            let what = match (before, now) {
                (Some(before), Some(now)) => format!("has the default {now}, in place of {before}"),
                (None, Some(now)) => format!("now has the default {now}"),
                _ => "no longer has a default".to_owned(),
            };
            self.add(span, name, (Kind::Default, false), what);
        }
        if is_reworded(old.get("description"), new.get("description")) {
            self.add(span, name, (Kind::Description, false), "has a new description".to_owned());
        }
        true
    }

    fn choices(&mut self, old: &Facets<'a>, new: &Facets<'a>, span: Span, name: &str) {
        let is_free = |facets: &Facets| facets.get("enum").or(facets.get("const")).is_none();
        match (old.values(), new.values()) {
            (None, Some(values)) if is_free(old) || old.schemas.len() > 1 => {
                self.add(span, name, (Kind::Values, true), format!("now takes only {}", phrase::names(&values)))
                    .rests_on_absence = true;
            }
            (Some(_), None) if is_free(new) && new.has_known_types() => {
                _ = self.add(span, name, (Kind::Values, false), "now takes any value".to_owned())
            }
            (Some(before), Some(now)) => {
                for (these, others, is_lost) in [(&before, &now, true), (&now, &before, false)] {
                    let others = distinct(others.iter().copied());
                    let only: Vec<&str> =
                        these.iter().copied().filter(|value| others.binary_search(value).is_err()).collect();
                    if !only.is_empty() {
                        let verb = if is_lost { "no longer takes" } else { "now also takes" };
                        self.add(span, name, (Kind::Values, is_lost), format!("{verb} {}", phrase::names(&only)));
                    }
                }
            }
            _ => {}
        }
    }

    fn bound(&mut self, old: &Facets, new: &Facets, span: Span, name: &str, keyword: &str) {
        if [old, new].iter().any(|facets| facets.get(keyword).is_some_and(Value::is_unknown)) {
            return;
        }
        // Generators bound every integer by the largest safe one, which narrows nothing.
        let is_real =
            |bound: &f64| bound.abs() < 9e15 && (*bound != 0.0 || keyword == "minimum" || keyword.starts_with("max"));
        let [before, now] = [old, new].map(|facets| json::number(facets.get(keyword)?.scalar()?).filter(is_real));
        let is_tighter = now.is_some_and(|now| {
            before.is_none_or(|before| if keyword.starts_with("min") { now > before } else { now < before })
        });
        let what = match now {
            _ if before == now => return,
            Some(_) => {
                format!("now has a `{keyword}` of {}", new.get(keyword).and_then(Value::scalar).unwrap_or_default())
            }
            None => format!("no longer has a `{keyword}`"),
        };
        self.add(span, name, (Kind::Bound, is_tighter), what).rests_on_absence = before.is_none();
    }
}
