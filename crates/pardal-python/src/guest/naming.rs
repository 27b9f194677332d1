//! Names a Python value by its content. Python's own hash has too few bits, takes -1 for -2, and
//! is another in each process.

use pardal_core::digest;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

/// A value that is deeper, or has more parts, has no name.
const MAX_DEPTH: u32 = 64;
const MAX_PARTS: u32 = 100_000;

/// `parts` gives a tuple for a value of any other type, or `None` if it cannot.
pub(super) fn name(value: &Bound<'_, PyAny>, parts: &Bound<'_, PyAny>) -> PyResult<Option<u128>> {
    let mut namer = Namer {
        parts,
        words: Vec::new(),
        left: MAX_PARTS,
    };
    Ok(namer.add(value, 0)?.then(|| digest(namer.words)))
}

struct Namer<'a, 'py> {
    parts: &'a Bound<'py, PyAny>,
    words: Vec<u64>,
    left: u32,
}

impl<'py> Namer<'_, 'py> {
    /// Appends a word for its kind, and then its content. Says whether that is whole.
    fn add(&mut self, value: &Bound<'py, PyAny>, depth: u32) -> PyResult<bool> {
        if depth == MAX_DEPTH || self.left == 0 {
            return Ok(false);
        }
        self.left -= 1;
        if let Some(number) = value
            .cast::<PyInt>()
            .ok()
            .and_then(|number| number.extract::<i64>().ok())
        {
            self.words.extend([0, number as u64]);
        } else if let Ok(text) = value.cast::<PyString>() {
            self.add_bytes(1, text.to_string_lossy().as_bytes());
        } else if value.is_none() {
            self.words.push(2);
        } else if value.is_exact_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>()
        {
            self.words.extend([3, value.len()? as u64]);
            for item in value.try_iter()? {
                if !self.add(&item?, depth + 1)? {
                    return Ok(false);
                }
            }
        } else if value.is_exact_instance_of::<PyFrozenSet>()
            || value.is_exact_instance_of::<PySet>()
        {
            return self.add_in_any_order(value, depth);
        } else if let Ok(table) = value.cast_exact::<PyDict>() {
            return self.add_in_any_order(&table.items(), depth);
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            self.add_bytes(5, bytes.as_bytes());
        } else if let Ok(number) = value.cast::<PyFloat>() {
            self.words.extend([6, number.value().to_bits()]);
        } else {
            let parts = self.parts.call1((value,))?;
            self.words.push(7);
            return Ok(!parts.is_none() && self.add(&parts, depth + 1)?);
        }
        Ok(true)
    }

    fn add_bytes(&mut self, kind: u64, bytes: &[u8]) {
        self.words.extend([kind, bytes.len() as u64]);
        self.words.extend(bytes.chunks(8).map(|chunk| {
            chunk
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte))
        }));
    }

    fn add_in_any_order(&mut self, items: &Bound<'py, PyAny>, depth: u32) -> PyResult<bool> {
        let (start, mut sum) = (self.words.len(), 0u128);
        for item in items.try_iter()? {
            if !self.add(&item?, depth + 1)? {
                return Ok(false);
            }
            sum = sum.wrapping_add(digest(self.words.drain(start..)));
        }
        self.words.extend([4, sum as u64, (sum >> 64) as u64]);
        Ok(true)
    }
}
