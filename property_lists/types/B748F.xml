<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 747-8 freighter. See docs/reference/types.md. -->
<PropertyList>
  <name>B748F</name>
  <model>AI/Aircraft/747/74N-Cargolux.xml</model>
  <model-origin>
    <forward-m>0.61</forward-m>
    <right-m>0.01</right-m>
    <up-m>0.08</up-m>
  </model-origin>
  <length-m>76.14</length-m>
  <span-m>68.47</span-m>
  <nose-gear-forward-m>30.25</nose-gear-forward-m>
  <main-gear-forward-m>0.61</main-gear-forward-m>
  <gear-track-m>7.52</gear-track-m>
  <wing-tip> <forward-m>-16.53</forward-m> <right-m>34.24</right-m> <up-m>7.58</up-m> </wing-tip>
  <tail-cone> <forward-m>-36.29</forward-m> <up-m>8.11</up-m> </tail-cone>
  <roof-m>9.44</roof-m> <belly-m>1.60</belly-m>
  <min-speed-kt>140</min-speed-kt>
  <approach-speed-kt>155</approach-speed-kt>
  <cruise-speed-kt>490</cruise-speed-kt>
  <max-speed-kt>530</max-speed-kt>
  <acceleration-mps2>0.7</acceleration-mps2>
  <deceleration-mps2>0.8</deceleration-mps2>
  <climb-fpm>2000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>45000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>5</roll-deg-per-s>
  <runway-acceleration-mps2>1.6</runway-acceleration-mps2>
  <indicated-speed-kt>327</indicated-speed-kt>
  <cruise-climb-fpm>1730</cruise-climb-fpm>
  <cruise-altitude-ft>35500</cruise-altitude-ft>
  <endurance-h>15</endurance-h>
  <gear-below-kt>180</gear-below-kt>
  <hit-points>300</hit-points>
</PropertyList>
