# No action server is needed. See docs/deployment.md for tracker and lock stores.
