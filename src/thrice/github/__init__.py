"""The only code that knows PyGithub or GitHub's JSON."""
