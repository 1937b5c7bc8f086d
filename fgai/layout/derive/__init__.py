"""Works out the taxi lines and stands that an airport's files lack."""
