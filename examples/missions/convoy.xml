<?xml version="1.0" encoding="UTF-8"?>
<!-- A convoy rounds Gardskagi for Reykjavik, north of Keflavik. Mines lie on its way, and boats wait for it.
     Only the convoy has a route: the two commanders work out the rest from naval-goals.txt.
     It takes half an hour. `fgai send goals` tells what they are thinking. -->
<PropertyList>
  <name>Convoy</name>

  <commander> <country>ENG</country> <goals>naval-goals.txt</goals> </commander>
  <commander> <country>GER</country> <goals>naval-goals.txt</goals> </commander>

  <coast>
    <name>Faxafloi</name> <country>ENG</country>
    <latitude-deg>64.13</latitude-deg> <longitude-deg>-22.35</longitude-deg> <radius-m>4000</radius-m>
  </coast>
  <minefield>
    <name>Barrier</name> <country>GER</country>
    <latitude-deg>64.12</latitude-deg> <longitude-deg>-22.58</longitude-deg>
    <course-deg>90</course-deg> <length-m>800</length-m> <width-m>300</width-m> <mines>20</mines>
  </minefield>

  <group>
    <name>Convoy</name> <type>CARGO</type> <units>3</units> <country>ENG</country>
    <options> <formation>trail</formation> </options>
    <waypoint> <latitude-deg>64.105</latitude-deg> <longitude-deg>-22.78</longitude-deg> </waypoint>
    <waypoint> <latitude-deg>64.12</latitude-deg> <longitude-deg>-22.73</longitude-deg> </waypoint>
    <waypoint> <latitude-deg>64.12</latitude-deg> <longitude-deg>-22.535</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Kent</name> <type>FRIGATE</type> <country>ENG</country>
    <waypoint> <latitude-deg>64.116</latitude-deg> <longitude-deg>-22.795</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Argyll</name> <type>FRIGATE</type> <country>ENG</country>
    <waypoint> <latitude-deg>64.11</latitude-deg> <longitude-deg>-22.39</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Sweeper</name> <type>MINESWEEPER</type> <country>ENG</country>
    <waypoint> <latitude-deg>64.11</latitude-deg> <longitude-deg>-22.61</longitude-deg> </waypoint>
  </group>

  <group>
    <name>Wolf</name> <type>GUNBOAT</type> <units>3</units> <country>GER</country>
    <waypoint> <latitude-deg>64.2</latitude-deg> <longitude-deg>-22.72</longitude-deg> </waypoint>
  </group>
  <group>
    <name>Hai</name> <type>RAMBOAT</type> <units>2</units> <country>GER</country>
    <waypoint>
      <latitude-deg>64.17</latitude-deg> <longitude-deg>-22.55</longitude-deg> <time>00:08</time>
    </waypoint>
  </group>
</PropertyList>
