//! A spec that holds its file, so that it means the same in any folder and after the file changes.

use pardal_core::Spec;
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// The spec with an absolute path, and with the content of that file, which is read if need be.
pub(crate) fn keep(spec: &Spec) -> PyResult<Spec> {
    let Some(path) = spec.file() else {
        return Ok(spec.clone());
    };
    let absolute = std::path::absolute(path)?;
    let content = pardal_files::load_spec(spec).or_raise()?.content().cloned();
    Ok(content.into_iter().fold(
        spec.with_name(&absolute.to_string_lossy()),
        Spec::with_content,
    ))
}

/// The spec that a pickle holds in these two parts.
pub(crate) fn restore(spec: &str, content: Option<&[u8]>) -> PyResult<Spec> {
    let spec = Spec::parse(spec).or_raise()?;
    Ok(match content {
        Some(content) => spec.with_content(content.into()),
        None => spec,
    })
}
