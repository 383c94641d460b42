"""What every subject shares: teaching, fusion, calibration, "unknown" and streams. It knows no sensor."""
