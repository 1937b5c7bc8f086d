<?xml version="1.0" encoding="UTF-8"?>
<!-- McDonnell Douglas MD-11F. See docs/reference/types.md. -->
<PropertyList>
  <name>MD11</name>
  <model>AI/Aircraft/M11/M1F-FedEx.xml</model>
  <model-origin>
    <forward-m>-2.09</forward-m>
    <up-m>0.07</up-m>
  </model-origin>
  <length-m>61.30</length-m>
  <span-m>51.91</span-m>
  <nose-gear-forward-m>22.25</nose-gear-forward-m>
  <main-gear-forward-m>-2.23</main-gear-forward-m>
  <gear-track-m>8.73</gear-track-m>
  <door>
    <forward-m>25.65</forward-m>
    <right-m>-2.39</right-m>
    <up-m>4.89</up-m>
  </door>
  <wing-tip> <forward-m>-11.61</forward-m> <right-m>25.61</right-m> <up-m>4.38</up-m> </wing-tip>
  <tail-cone> <forward-m>-27.34</forward-m> <up-m>5.80</up-m> </tail-cone>
  <roof-m>8.37</roof-m> <belly-m>1.31</belly-m>
  <min-speed-kt>140</min-speed-kt>
  <approach-speed-kt>155</approach-speed-kt>
  <cruise-speed-kt>473</cruise-speed-kt>
  <max-speed-kt>500</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.8</runway-acceleration-mps2>
  <indicated-speed-kt>319</indicated-speed-kt>
  <cruise-climb-fpm>1680</cruise-climb-fpm>
  <cruise-altitude-ft>34000</cruise-altitude-ft>
  <endurance-h>9</endurance-h>
  <gear-below-kt>170</gear-below-kt>
  <hit-points>250</hit-points>
</PropertyList>
