# docker compose run --rm yoriai init
# docker compose run --rm yoriai doctor
# docker compose up --detach
name: yoriai

services:
  yoriai:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    volumes:
      # The settings, the tokens and the database.
      - state:/var/lib/yoriai
    # For monitoring, also set port = 9464 and host = "0.0.0.0" under [monitoring].
    # ports: ["127.0.0.1:9464:9464"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # This driver rotates the log, which would otherwise fill the disk.
    logging:
      driver: local

volumes:
  state:
