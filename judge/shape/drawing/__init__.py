"""Draw inputs that obey a plan: as a tester, in a pattern, or from edited draws."""
