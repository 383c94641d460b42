"""MDARQN (Qureshi, Nakamura, Yoshikawa, Ishiguro, ICRA 2017) and its predecessor MDQN, which learn from pixels."""
