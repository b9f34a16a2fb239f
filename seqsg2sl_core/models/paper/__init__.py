"""The paper's model, on OpenNMT-py. Nothing else imports that library."""
