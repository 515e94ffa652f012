services:
  db:
    image: postgres:16
    ports:
      - "5433:5432"
