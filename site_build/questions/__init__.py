"""Questions, and the judging of typed answers, which runs in the browser too."""
