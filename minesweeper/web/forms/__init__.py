"""Every form that the server reads, declared with WTForms."""
