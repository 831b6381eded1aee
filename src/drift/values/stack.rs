//! All that the project's manifests ask for, under the names that people call it by.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::drift::Project;
use crate::surface::kind::is_sample;
use crate::surface::stack::{self, Requirement, Standing, everyday};
use crate::surface::{FileId, SurfaceFile};
use crate::text::paths::{is_within, parent};

pub fn requirements_of(file: &SurfaceFile) -> Rc<Vec<Requirement>> {
    file.reading.kept.get(|| stack::requirements_of(file.path, file.text))
}

/// The keys of a runtime and of a package never meet: npm has a package `node`, and PyPI one called `ruby`.
pub fn keys_of(requirement: &Requirement) -> Vec<String> {
    match requirement.standing {
        Standing::Dependency => everyday::keys_of(&requirement.name),
        Standing::Runtime | Standing::Pin => vec![format!("={}", requirement.name)],
    }
}

pub fn key_of(written: &str) -> String {
    everyday::runtime(written).map_or_else(|| everyday::key(written), |runtime| format!("={runtime}"))
}

/// The keys of each requirement of a manifest.
struct Keys(Vec<Vec<String>>);

#[derive(Default)]
pub struct Stack(FxHashMap<String, Vec<(FileId, usize)>>);

impl Stack {
    /// Or the path of a manifest that is not loaded.
    pub fn of(project: &Project) -> Result<Self, String> {
        let (mut all, mut missing) = (Self::default(), None);
        for path in project.tree.paths_where("manifests", stack::is_manifest) {
            let Some(file) = project.other(path) else {
                missing = missing.or((project.file(path).is_none() && !project.tree.is_symlink(path)).then_some(path));
                continue;
            };
            let keys = file.reading.kept.get(|| Keys(requirements_of(file).iter().map(keys_of).collect()));
            for (index, keys) in keys.0.iter().enumerate() {
                keys.iter().for_each(|key| all.0.entry(key.clone()).or_default().push((file.id, index)));
            }
        }
        missing.map_or(Ok(all), |path| Err(path.to_owned()))
    }

    pub fn has(&self, written: &str) -> bool {
        self.0.contains_key(&key_of(written))
    }

    /// Those that a page may mean. An example's count only in its own folder.
    pub fn called<'p, 'a>(
        &self,
        project: &'p Project<'_, 'a>,
        page: &str,
        written: &str,
    ) -> Vec<(&'p SurfaceFile<'a>, Requirement)> {
        let all =
            self.0.get(&key_of(written)).into_iter().flatten().map(|(file, index)| (&project.files[*file], index));
        let is_meant = |path: &str| {
            !is_sample(parent(path)) || (is_within(page, parent(path)) && !parent(path).starts_with("doc"))
        };
        all.filter(|(file, _)| is_meant(file.path))
            .map(|(file, index)| (file, requirements_of(file)[*index].clone()))
            .collect()
    }
}
