"""Finding links to torrents. No content is downloaded and no tracker is contacted."""
