//! What a program prints around its cells that is no part of a board.

use std::borrow::Cow;

use crate::text::regex;

/// Takes out a terminal's colour and cursor codes, and makes `1` of NumPy's `np.int64(1)`.
pub(super) fn undecorated(mut text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\x1b') {
        text = regex!(r"\x1b\[[0-9;?]*[A-Za-z]").replace_all(&text, "").into_owned().into();
    }
    if text.contains("np.") {
        let scalar = regex!(r"\bnp\.(?:(?:u?int|float)\d+\(([^()\s]*)\)|(True|False)_)");
        text = scalar.replace_all(&text, "$1$2").into_owned().into();
    }
    text
}
