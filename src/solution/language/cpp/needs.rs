//! What a C++ file may need.

use crate::solution::language::c::native;
use crate::solution::language::needs::{Feature, Needs};

macro_rules! sample {
    ($header:literal, $code:literal) => {
        concat!("#include <", $header, ">\nvoid gameOfLife(vector<vector<int>>& b) { ", $code, " }")
    };
}

pub(super) const NEEDS: Needs = Needs {
    toolchain: &super::COMPILER,
    binds_late: false,
    packages: Some(native::PACKAGES),
    features: &[
        // An older clang cannot compile any view in GCC's library.
        Feature {
            since: "clang 16",
            sign: r"\bviews(::|;)|\branges::(subrange|\w+_view)",
            sample: sample!("ranges", "for (int row : std::views::iota(0, 1)) {}"),
        },
        Feature {
            since: "GCC 13",
            sign: r"\bviews::(zip|enumerate|cartesian_product|adjacent|pairwise|slide|chunk|stride|repeat)|\branges::(fold_left|contains)",
            sample: sample!("ranges", "for (auto rows : std::views::zip(b, b)) {}"),
        },
        Feature {
            since: "GCC 13",
            sign: r"<format>|\bstd::format\(",
            sample: sample!("format", r#"(void)std::format("");"#),
        },
        Feature {
            since: "GCC 14",
            sign: r"<print>|\bstd::print(ln)?\(",
            sample: sample!("print", r#"std::print("");"#),
        },
        Feature {
            since: "GCC 14",
            sign: r"\branges::to\b",
            sample: sample!("ranges", "std::ranges::to<vector>(b);"),
        },
        Feature {
            since: "GCC 14",
            sign: r"\(\s*this +[a-zA-Z]",
            sample: sample!("vector", "[](this auto&& self) {}();"),
        },
    ],
};
