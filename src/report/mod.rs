//! Results as text, tables and charts.

mod chart;
