<?xml version="1.0" encoding="UTF-8"?>
<!-- A convoy rounds Gardskagi for Reykjavik, north of Keflavik. Mines lie on its way, and boats wait for it.
     Only the convoy has a route: the two commanders work out the rest from naval-goals.txt.
     It takes an hour. `fgai send goals` tells what they are thinking. -->
<PropertyList>
  <name>Convoy</name>

  <commander> <country>ENG</country> <goals>naval-goals.txt</goals> </commander>
  <commander> <country>GER</country> <goals>naval-goals.txt</goals> </commander>

  <coast>
    <name>Faxafloi</name> <country>ENG</country>
    <latitude-deg>64.15</latitude-deg> <longitude-deg>-22.3</longitude-deg> <radius-m>4000</radius-m>
  </coast>
  <minefield>
    <name>Barrier</name> <country>GER</country>
    <latitude-deg>64.15</latitude-deg> <longitude-deg>-22.56</longitude-deg>
    <course-deg>90</course-deg> <length-m>1200</length-m> <width-m>450</width-m> <mines>20</mines>
  </minefield>

  <group>
    <name>Convoy</name> <type>CARGO</type> <units>4</units> <country>ENG</country>
    <options> <formation>trail</formation> </options>
    <waypoint> <latitude-deg>64.09</latitude-deg> <longitude-deg>-22.9</longitude-deg> </waypoint>
    <waypoint> <latitude-deg>64.15</latitude-deg> <longitude-deg>-22.76</longitude-deg> </waypoint>
    <waypoint> <latitude-deg>64.15</latitude-deg> <longitude-deg>-22.42</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Kent</name> <type>FRIGATE</type> <country>ENG</country>
    <waypoint> <latitude-deg>64.095</latitude-deg> <longitude-deg>-22.84</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Argyll</name> <type>FRIGATE</type> <country>ENG</country>
    <waypoint> <latitude-deg>64.12</latitude-deg> <longitude-deg>-22.36</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Sweeper</name> <type>MINESWEEPER</type> <country>ENG</country>
    <waypoint> <latitude-deg>64.138</latitude-deg> <longitude-deg>-22.52</longitude-deg> </waypoint>
  </group>

  <group>
    <name>Wolf</name> <type>GUNBOAT</type> <units>4</units> <country>GER</country>
    <waypoint> <latitude-deg>64.25</latitude-deg> <longitude-deg>-22.95</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Hai</name> <type>RAMBOAT</type> <units>4</units> <country>GER</country>
    <waypoint>
      <latitude-deg>64.13</latitude-deg> <longitude-deg>-23.02</longitude-deg> <time>00:02</time>
    </waypoint>
  </group>
</PropertyList>
