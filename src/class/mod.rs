//! A download in, one submission for each student out; the score.
