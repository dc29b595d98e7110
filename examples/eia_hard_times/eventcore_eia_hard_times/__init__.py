"""Hard Times: seven more disasters for Empires in Arms."""
