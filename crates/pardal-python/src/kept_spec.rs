//! A spec that holds its file, so that it means the same in any folder and after the file changes.

use std::path::{Path, PathBuf};

use pardal_core::Spec;
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// The spec with an absolute path, and with the content of that file, which is read if need be.
pub(crate) fn keep(spec: &Spec) -> PyResult<Spec> {
    let Some(path) = spec.file() else {
        return Ok(spec.clone());
    };
    let content = pardal_tournament::spec_bytes(spec).or_raise()?;
    let spec = spec.with_name(&std::path::absolute(path)?.to_string_lossy());
    Ok(spec.with_content(content))
}

/// The spec that a pickle holds in these two parts.
pub(crate) fn restore(spec: &str, content: Option<&[u8]>) -> PyResult<Spec> {
    let spec = Spec::parse(spec).or_raise()?;
    Ok(match content {
        Some(content) => spec.with_content(content.into()),
        None => spec,
    })
}

/// Writes the file, as it was read, into a folder, and gives the spec of that copy.
pub(crate) fn copy_into(spec: &Spec, mut folder: PathBuf) -> PyResult<String> {
    let name = spec.file().and_then(Path::file_name);
    let Some((name, content)) = name.zip(spec.content()) else {
        return Ok(spec.to_string());
    };
    // The name of its own folder may be its label.
    folder.extend(spec.file().and_then(Path::parent).and_then(Path::file_name));
    std::fs::create_dir_all(&folder)?;
    let path = folder.join(name);
    std::fs::write(&path, content)?;
    Ok(spec.with_name(&path.to_string_lossy()).to_string())
}
