//! Claims as people publish them, and verdicts on them.
