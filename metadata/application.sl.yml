# Settings for this data directory. All are optional, so all are commented out.
# `autoload config` shows what is in force, `autoload validate` checks this file, and docs/reference.md has every key.
# Values may use variables, as in "{{ NAME }}", from the environment, env.sl.yml or --options.
version: 1
application:
  ## Defaults for every table. A domain's _config.sl.yml and a table's own spec beat them.
  # metadata:
  #   timezone: Europe/Paris       # of timestamps that have no offset; the default is UTC
  #   dateOrder: DMY               # how to read 03/04/2024 when a file does not prove it
  #   fractions: DECIMAL           # infer 12.50 as a decimal, not a double
  #   freshness: {warn: 1 day, error: 2 days}

  ## Folders
  # datasets: datasets             # the tables, and the areas that files pass through
  # stateDir: datasets/.autoload   # the ledger and the lock; keep it on a local disk
  # area:
  #   incoming: /srv/landing       # scanned as well as incoming/

  ## Loading
  # parallel: 2                    # tables at once
  # retries: 3                     # of a target that is down, before the files wait for the next run
  # archive: true                  # false deletes a file once it is loaded, which rules out `rebuild`

  ## What `autoload maintain` may delete. With nothing set here, it deletes nothing.
  # retention:
  #   archive: 365 days
  #   audit: 365 days
  #   ledger: 90 days
  #   tableHistory: 7 days

  ## A database in place of local Delta tables
  # connectionRef: warehouse
  # connections:
  #   warehouse:
  #     type: jdbc
  #     options:
  #       url: jdbc:postgresql://localhost/warehouse
  #       user: loader
  #       password: "{{ PG_PASSWORD }}"

  ## Spark properties, without the leading "spark."
  # spark:
  #   master: local[*]
