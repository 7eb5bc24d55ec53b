"""Where pages come from: files, folders, WARC archives, the web and a browser."""
