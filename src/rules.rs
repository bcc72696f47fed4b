//! Which counts give birth and survival, and what lies beyond the edge.
